import { chosenAmong } from "./choice.js";
import { type Exchange, isQuestion, openingOf, slotsAskedIn, topicOf } from "./conversation.js";
import { followThread, type Thread } from "./fill.js";
import { type Fit, fitOf } from "./fit.js";
import type { KnownTool } from "./known-tool.js";
import type { Asked } from "./proposal.js";
import { overlaps } from "./reading.js";
import { type Request, requestOf, stanceOf } from "./request.js";
import { isProse } from "./slot.js";
import { ELLIPSIS, GIVING_UP, PRAISE, READS_BACK, STALLING, YES } from "./vocabulary.js";
import { leavesTime, wordingOf } from "./wording.js";

/** A message that carries on an earlier request: an answer, a yes, a correction, or "and ORD-2?". */
export interface FollowUp {
  tool: KnownTool;
  thread: Thread;
  /** Words of the message that are not part of it. */
  leftOver: number;
  /** It answers a question that was plainly asked for this tool. */
  solicited: boolean;
}

const LEAST_TOPIC = 0.4;
const MOST_TOPICS = 4;

export function followUpOf(tools: KnownTool[], exchanges: Exchange[], asked: Asked | undefined): FollowUp | undefined {
  const last = exchanges.at(-1) as Exchange;
  const { reading } = last.request;
  if (asked?.candidates && !asked.tool) {
    const offered = asked.candidates.flatMap((name) => tools.find((tool) => tool.name === name) ?? []);
    const tool = exchanges.length > 1 ? chosenAmong(offered, last.request) : undefined;
    return tool && { tool, thread: followThread(tool, exchanges.slice(-2, -1)), leftOver: 0, solicited: false };
  }
  const pending = tools.find(({ name }) => name === asked?.tool);
  if (pending) {
    const thread = followThread(pending, [last], asked);
    // An optional value is asked for once. "All of them" or "no" goes on without it.
    const passes = thread.latest.used.length + thread.latest.contested.size === 0 && isPass(last.request);
    const skipped = passes ? [...thread.doubted].filter(({ name }) => asked?.missing.includes(name)) : [];
    for (const slot of skipped) thread.doubted.delete(slot);
    return carriedOn(pending, thread, last, true, skipped.length > 0);
  }
  if (exchanges.length < 2 || asked) return undefined;

  const topics = tools.map((tool) => ({ tool, topic: topicOf(tool, exchanges) })).sort((a, b) => b.topic - a.topic);
  const least = Math.max(LEAST_TOPIC, (topics[0]?.topic ?? 0) * 0.5);
  const acting = isActing(exchanges);
  const ranked = topics
    .slice(0, MOST_TOPICS)
    .filter(({ topic }) => topic >= least)
    .map(({ tool, topic }) => {
      const thread = followThread(tool, exchanges.slice(openingOf(tool, exchanges)));
      const missing = tool.slots.filter((slot) => slot.required && !thread.values.has(slot)).length;
      const score =
        topic / (topics[0]?.topic ?? 1) +
        (acting === undefined ? (tool.acts ? 0 : 0.1) : tool.acts === acting ? 0.5 : 0) +
        0.15 * (thread.agreed + thread.added.length) -
        (leavesTime(tool, reading) ? 0.3 : 0) -
        (missing > 0 ? 0.1 : 0);
      return { tool, thread, score };
    });
  // A search takes any words, so taking them does not show that the message goes on with it.
  const [best] = ranked
    .filter(({ thread }) => isFragment(last.request) || !thread.changed.some(({ kind }) => kind === "query"))
    .sort((a, b) => b.score - a.score);
  if (!best || (GIVING_UP.test(reading.plain) && best.thread.added.length === 0)) return undefined;
  const followUp = carriedOn(best.tool, best.thread, last, false);
  return followUp && { ...followUp, solicited: wasAskedFor(best.tool, exchanges) };
}

/** The visitor asked for just this look-up, and the assistant asked back. */
function wasAskedFor(tool: KnownTool, exchanges: Exchange[]): boolean {
  const [{ request }, { prompt }] = exchanges.slice(-2) as [Exchange, Exchange];
  const { stance, unexplained } = fitOf(tool, request, undefined, []);
  const looks = stance === "asked for" || (stance === "open" && request.enquires && !request.general);
  return (
    looks &&
    unexplained.length === 0 &&
    wordingOf(tool, request.reading).subject > 0 &&
    slotsAskedIn(prompt, tool).length > 0
  );
}

/** Whether the last verb in the conversation was one of doing, or of looking. Nothing if there was none. */
function isActing(exchanges: Exchange[]): boolean | undefined {
  for (const { prompt, request } of exchanges.toReversed()) {
    if (prompt && READS_BACK.test(prompt.plain) && YES.test(request.reading.plain)) return true;
    const verb = request.verbs.findLast(({ token }) => !token.negated);
    if (verb && !(YES.test(request.reading.plain) && verb.action === "look")) return verb.action !== "look";
    if (!prompt) continue;
    const action = isQuestion(prompt) ? requestOf(prompt).verbs.at(-1)?.action : undefined;
    if (action) return action !== "look";
  }
  return exchanges.some(({ request }) => request.enquires) ? false : undefined;
}

function carriedOn(
  tool: KnownTool,
  thread: Thread,
  { prompt, request }: Exchange,
  pending: boolean,
  skipped = false,
): FollowUp | undefined {
  const { reading } = request;
  const { added, changed, agreed, latest } = thread;
  const gives = added.length + changed.length + latest.contested.size > 0;
  const confirms = agreed > 0 && tool.acts && (isQuestion(prompt) || !request.closes);
  if (!gives && !confirms && !skipped) return undefined;
  if (added.some(isProse) && (GIVING_UP.test(reading.plain) || request.general)) return undefined;
  const withdraws = request.verbs.some(({ token, action }) =>
    token.negated ? tool.actions.has(action) : action === "end" && !tool.actions.has(action),
  );
  if (withdraws && !added.some(({ kind }) => kind === "free")) return undefined;
  const leftOver =
    reading.tokens.filter((token) => !token.minor && !latest.used.some((used) => overlaps(used, token))).length -
    wordingOf(tool, reading).shared;
  // "Are you open on Sunday?" moves no booking to Sunday.
  if (tool.writes && request.enquires && leftOver > 0 && !added.some(isProse)) return undefined;
  const answers =
    pending ||
    (confirms && READS_BACK.test(prompt?.plain ?? "")) ||
    (isQuestion(prompt) && (confirms || added.length > 0 || (changed.length > 0 && !tool.writes)));
  // Unprompted, only a look-up is repeated with a new value, and only by a message that says little else.
  if (
    !answers &&
    (tool.writes || leftOver > 2 || request.general || request.closes || stanceOf(request, tool) === "ruled out")
  )
    return undefined;
  return { tool, thread, leftOver: confirms ? 0 : leftOver, solicited: pending };
}

/** "And palms?", or just "palms": no request of its own. */
function isFragment({ reading, impersonal, verbs }: Request): boolean {
  const bare = reading.tokens.length <= 3 && reading.tokens.every(({ minor, folded }) => !minor && !PRAISE.has(folded));
  return impersonal && verbs.length === 0 && reading.numbers.length === 0 && (bare || ELLIPSIS.test(reading.plain));
}

function isPass({ reading, wants }: Request): boolean {
  const { tokens, plain, numbers } = reading;
  return !wants && tokens.length <= 4 && numbers.length === 0 && (plain === "no" || !GIVING_UP.test(plain));
}

/** A short reply with a number in it, or any to a write's question, was meant as an answer that could not be used. */
export function isFailedAnswer({ reading, wants }: Request, forWrite: boolean): boolean {
  const words = reading.tokens.filter((token) => !reading.numbers.some((number) => overlaps(number, token)));
  const counts = /\d/.test(reading.text) || words.length < reading.tokens.length;
  if (STALLING.test(reading.plain)) return true;
  return !wants && (forWrite || (words.length <= 4 && counts)) && !GIVING_UP.test(reading.plain);
}

/** It asks something, and does not give up what it interrupts. */
export function isSideQuestion({ reading, enquires, general, browses }: Request): boolean {
  return (enquires || general || browses || /[?¿]/.test(reading.text)) && !GIVING_UP.test(reading.plain);
}

/** A message that is a request of its own leaves the earlier one behind. */
export function isNewRequest(
  { enquires, verbs }: Request,
  fit: Fit,
  { tool, thread, leftOver, solicited }: FollowUp,
): boolean {
  if (fit.tool === tool || (thread.agreed > 0 && leftOver === 0)) return false;
  const searches = [...thread.added, ...thread.changed].some(({ kind }) => kind === "query");
  if (searches && fit.unexplained.length === 0 && (!solicited || enquires || verbs.length > 0)) return true;
  // Asked which order to cancel, "where is ORD-1?" is no answer.
  const looks = enquires || verbs.some(({ action }) => action === "look");
  if (tool.writes && looks && fit.unexplained.length === 0) return true;
  if (fit.stance === "asked for" && fit.tool.acts && fit.unexplained.length === 0 && tool.acts) return true;
  return (thread.added.length <= 1 || fit.stance === "asked for") && fit.unexplained.length < leftOver;
}
