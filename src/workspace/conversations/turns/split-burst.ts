import { setTimeout as pause } from "node:timers/promises";
import type { Decision } from "../../../assistant/assistant-interface.js";
import { pickedIn } from "../../../assistant/choices.js";
import { type Answer, actionOf, readAnswer } from "../../../assistant/phrases/plain-answer.js";
import { smallTalkOf } from "../../../engine/small-talk.js";
import { CONJUNCTIONS, NEGATORS } from "../../../engine/vocabulary.js";
import type { History } from "../../../protocol/history.js";
import { waitingIn } from "../../../protocol/waiting.js";
import { type Word, wordsOf } from "../../../search/words.js";
import type { Answerer } from "./assistant.js";
import type { Attempt } from "./attempt.js";
import { changeUnderLease } from "./lease.js";
import { queueTurn, type TurnInput } from "./queue.js";

/** The longest wait for an assistant that is still building its index. */
const READY_MS = 1000;

/** The messages for this turn, and those for the next. */
type Split = [now: string[], later: string[]];

/** What the built-in engine would do with a text. It calls nothing. */
type Decide = (text: string) => Promise<Decision | undefined>;

/**
 * Quick messages are gathered into one turn. This leaves in it those that one answer covers, and queues the rest as the
 * next turn. A model reads any number of them together, but the built-in engine answers one request at a time, and a
 * yes approves, or a choice is picked, only when it stands alone.
 */
export async function splitBurst(attempt: Attempt, { assistant, tools }: Answerer, hasModel: boolean): Promise<void> {
  const { services, queued, input, history, context } = attempt;
  const messages = messagesOf(input);
  if (messages.length < 2) return;
  const waiting = waitingIn(history);
  if (waiting.for === "person") return;
  let isReady: Promise<boolean> | undefined;
  const decide: Decide = async (text) => {
    isReady ??= Promise.race([assistant.ready().then(() => true), pause(READY_MS, false, { ref: false })]);
    return (await isReady) ? assistant.decide({ text, history, context, engineOnly: true }) : undefined;
  };

  const language = context.language ?? attempt.conversation.language ?? "en";
  let split: Split | undefined;
  if (waiting.for === "approval" && input.inReplyTo === waiting.approval.id) {
    const { tool } = waiting.approval;
    const profile = tools.stored.get(tool)?.profile;
    const action = actionOf(waiting.approval, profile?.displayName, profile?.translations, language);
    split = await aroundAnswer(messages, tool, (text) => readAnswer(text, language, action), decide);
  }
  split ??= aroundPick(messages, history);
  const [first, later] = split ?? (hasModel ? [messages, []] : await firstRequest(messages, decide));
  attempt.input = withMessages(input, first);
  if (later.length === 0) return;
  await changeUnderLease(services, queued, async (change) => {
    // The rest goes before any later message, and this turn before the rest.
    await queueTurn(change, { ...withMessages(input, later), user_token: context.userToken }, { isFirst: true });
    const front = { input: JSON.stringify(attempt.input), position: -++change.conversation.version };
    await change.tx.updateTable("queued_turns").set(front).where("id", "=", queued.id).execute();
  });
}

/**
 * Sets a plain yes or no apart from the messages around it. Any of those may change a yes or take it back, in any words.
 * So a yes stands alone only beside courtesies, and lookups that the engine is certain of.
 */
async function aroundAnswer(
  messages: string[],
  tool: string,
  answerIn: (text: string) => Answer | undefined,
  decide: Decide,
): Promise<Split | undefined> {
  const isPlain = (text: string): boolean => answerIn(text) === "yes" || answerIn(text) === "no";
  const answer = messages.find(isPlain);
  if (answer === undefined) return undefined;
  if (isPlain(messages.join("\n"))) return [messages, []];
  const objects = ({ folded }: Word): boolean =>
    NEGATORS.has(folded) || CONJUNCTIONS.has(folded) || answerIn(folded) === "no";
  const isCourtesy = (text: string): boolean => !!smallTalkOf(text) && !wordsOf(text).some(objects);
  const others = messages.filter((text) => answerIn(text) !== answerIn(answer) && !isCourtesy(text));
  for (const text of others) {
    const decision = await decide(text);
    const isLookup = decision?.action === "call" && decision.certain;
    // The answer goes first, so that the turn reads "yes, but…" and asks again.
    if (toolOf(decision) === tool || (answerIn(answer) === "yes" && !isLookup)) return [[answer, ...others], []];
  }
  return [[answer], others];
}

/** Sets a picked choice apart from the messages after it. A second press and a courtesy get no answer of their own. */
function aroundPick(messages: string[], history: History): Split | undefined {
  const [first, ...rest] = messages.filter((text) => pickedIn(history, text) || !smallTalkOf(text));
  const picked = first && pickedIn(history, first);
  return picked ? [[first], rest.filter((text) => pickedIn(history, text) !== picked)] : undefined;
}

/** The first request with the messages that greet or complete it, and then the rest. */
async function firstRequest(messages: string[], decide: Decide): Promise<Split> {
  let count = 1;
  for (const next of messages.slice(1)) {
    if (!(await belongTogether(messages.slice(0, count), next, decide))) break;
    count++;
  }
  return [messages.slice(0, count), messages.slice(count)];
}

async function belongTogether(earlier: string[], next: string, decide: Decide): Promise<boolean> {
  if (smallTalkOf(next) || earlier.every(smallTalkOf)) return true;
  const text = earlier.join("\n");
  const [before, together] = [await decide(text), await decide(`${text}\n${next}`)];
  if (!toolOf(together)) return false;
  if (!toolOf(before)) return !toolOf(await decide(next));
  if (before?.action !== "ask" || before.tool !== toolOf(together)) return false;
  const missing = together?.action === "ask" ? together.missing.length : 0;
  return missing < before.missing.length || toolOf(await decide(next)) === before.tool;
}

function toolOf(decision: Decision | undefined): string | undefined {
  return decision && "tool" in decision ? decision.tool : undefined;
}

function messagesOf({ text = "", lengths = [] }: TurnInput): string[] {
  let end = -1;
  return lengths.map((length) => {
    end += length + 1;
    return text.slice(end - length, end);
  });
}

function withMessages(input: TurnInput, messages: string[]): TurnInput {
  return { ...input, text: messages.join("\n"), lengths: messages.map(({ length }) => length) };
}
