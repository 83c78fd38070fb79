import type { TurnCall } from "../../../assistant/assistant-interface.js";
import { type Phrases, phrasesFor } from "../../../assistant/phrases/index.js";
import { inline } from "../../../assistant/wording/inline.js";
import { displayNameOf } from "../../../assistant/wording/tool-texts.js";
import type { HistoryEntry } from "../../../protocol/history.js";
import type { Workspace } from "../../settings/workspace.js";
import type { Answerer } from "./assistant.js";
import type { Attempt, Outcome } from "./attempt.js";
import { readStartedJobs } from "./stored-job.js";
import { INTERRUPTED, readWrites } from "./writes.js";

/** What earlier attempts set going at the API. A write that has its job's id is known to have arrived. */
export async function leftoversOf({ services, queued }: Attempt): Promise<TurnCall[]> {
  const { db } = services.store;
  const [writes, jobs] = [await readWrites(db, queued.id), await readStartedJobs(db, queued)];
  const isRunning = ({ key, result }: TurnCall): boolean =>
    jobs.some((job) => job.key === key) && (result === INTERRUPTED || (result.ok && result.pending !== undefined));
  const ended = writes.filter((write) => !isRunning(write));
  return [...ended, ...jobs.filter((job) => !ended.some(({ key }) => key === job.key))];
}

/** Tells the visitor what became of those calls. The turn is not run again, since that would send them again. */
export function recover(attempt: Attempt, workspace: Workspace, answerer: Answerer, calls: TurnCall[]): Outcome {
  const { history, context, conversation } = attempt;
  const phrases = phrasesOf(attempt, workspace);
  const outcome = opening(attempt, phrases, calls);
  for (const call of calls) {
    const showRawResults = conversation.origin === "playground";
    const told = answerer.assistant.followUp({ ...call, history, context, showRawResults, hasTeam: true });
    outcome.entries.push(...told.entries.filter(({ role }) => role === "tool"));
    outcome.teamRequest ??= told.teamRequest;
    if (told.card) outcome.reply.card = told.card;
    if (call.result.ok && call.result.pending) {
      const profile = answerer.tools.stored.get(call.tool)?.profile;
      const action = profile ? displayNameOf(profile, languageOf(attempt) ?? phrases.language) : call.tool;
      say(attempt, outcome, `${phrases.running(action)} ${phrases.willFollowUp}`);
    } else {
      for (const event of told.events) if (event.type !== "text") attempt.draft.add(event);
      say(attempt, outcome, told.text);
    }
  }
  if (attempt.decided?.note && calls.every(({ result }) => result.ok))
    say(attempt, outcome, phrases.teamNote(inline(attempt.decided.note)));
  return closing(attempt, outcome);
}

export function giveUp(attempt: Attempt, workspace: Workspace): Outcome {
  const phrases = phrasesOf(attempt, workspace);
  const outcome = opening(attempt, phrases, []);
  say(attempt, outcome, phrases.lookupFailed);
  return { ...closing(attempt, outcome), failed: true };
}

type Growing = Outcome & { entries: HistoryEntry[] };

function languageOf({ input, conversation }: Attempt): string | undefined {
  return input.language ?? conversation.language ?? undefined;
}

function phrasesOf(attempt: Attempt, { settings }: Workspace): Phrases {
  return phrasesFor([languageOf(attempt) ?? "", ...settings.languages], attempt.conversation.channel);
}

function opening({ input, queued }: Attempt, phrases: Phrases, calls: TurnCall[]): Growing {
  const content = input.text ?? (input.confirm?.approved ? phrases.yes : phrases.no);
  const at = new Date(queued.created_at).toISOString();
  return { reply: { text: "" }, calls, entries: input.resume || input.team ? [] : [{ role: "user", content, at }] };
}

function say({ draft }: Attempt, { reply }: Growing, paragraph: string): void {
  const text = reply.text ? `\n\n${paragraph}` : paragraph;
  reply.text += text;
  draft.add({ type: "text", text });
}

function closing({ decided }: Attempt, outcome: Growing): Outcome {
  const { text: content, card } = outcome.reply;
  return {
    ...outcome,
    entries: [...outcome.entries, { role: "assistant", content, card, ...(decided && { unprompted: true }) }],
  };
}
