import type { Question } from "../protocol/history.js";
import type { Exchange } from "./conversation.js";
import { carryOn, type Thread } from "./fill.js";
import type { KnownTool } from "./known-tool.js";
import type { Replaced } from "./proposal.js";
import { overlaps } from "./reading.js";
import { type Request, verbsFor } from "./request.js";
import { isProse, type Slot } from "./slot.js";
import { nameWords } from "./values/phrases.js";
import { ANOTHER_ONE, ELLIPSIS, GIVING_UP, LATEST, STALLING } from "./vocabulary.js";
import type { Fit } from "./weigh.js";
import { wordingOf } from "./wording.js";

/** A message that carries on an earlier request: an answer, a correction, or "and ORD-2?". */
export interface FollowUp {
  tool: KnownTool;
  thread: Thread;
  /** Words of the message that are not part of it. */
  leftOver: number;
  /** It answers a question that was asked for this tool. */
  solicited: boolean;
  replaces?: Replaced;
}

/** `earlier` is the open question or approval if `solicited`, and otherwise the latest lookup. */
export function followUpOf(
  tool: KnownTool,
  earlier: Question,
  { request }: Exchange,
  solicited: boolean,
): FollowUp | undefined {
  const { reading } = request;
  const { acts } = reading;
  const general = isFragment(request) ? 0 : acts.general;
  if (!solicited && (tool.writes || general + acts.thanks + acts.goodbye + acts.noted > 0.5)) return undefined;
  const thread = carryOn(tool, request, earlier);
  const { added, changed, latest } = thread;
  const touched = [...added, ...changed];
  // An optional value is asked for once. "All of them" or "no" goes on without it.
  const passes = latest.used.length + latest.contested.size === 0 && isPass(request);
  const skipped = passes ? [...thread.doubted].filter(({ name }) => earlier.missing.includes(name)) : [];
  for (const slot of skipped) thread.doubted.delete(slot);

  const withdraws = request.verbs.some(({ token, action }) =>
    token.negated ? tool.actions.has(action) : action === "end" && !tool.actions.has(action),
  );
  if (withdraws && !added.some(({ kind }) => kind === "free")) return undefined;
  if (touched.length + latest.contested.size + skipped.length === 0) {
    const reopened =
      earlier.missing.length + latest.used.length === 0 ? slotToChange(tool, thread, request) : undefined;
    if (!reopened) return undefined;
    const replaces = {
      value: thread.values.get(reopened) ?? null,
      isHint: !isFragment(request) && !asksForChange(request),
    };
    thread.values.delete(reopened);
    if (!reopened.required) thread.doubted.add(reopened);
    dropDependents(tool, thread, [reopened]);
    return { tool, thread, leftOver: 0, solicited, replaces };
  }
  const takesWords = touched.some((slot) => isProse(slot) || slot.kind === "text");
  if (takesWords && (GIVING_UP.test(reading.plain) || isTakingBack(request))) return undefined;
  if (added.some(isProse) && request.enquires && acts.general > 0.5) return undefined;
  const leftOver =
    reading.tokens.filter((token) => !token.minor && !latest.used.some((used) => overlaps(used, token))).length -
    wordingOf(tool, reading).shared;
  // "Are you open on Sunday?" moves no booking to Sunday.
  if (tool.writes && request.enquires && leftOver > 0 && !added.some(isProse)) return undefined;
  // Unasked, a lookup is repeated only by a message that says little else. A search would take any words.
  const searches = touched.some(({ kind }) => kind === "query");
  if (!solicited && (leftOver > 2 || (searches && !isFragment(request)))) return undefined;
  dropDependents(tool, thread, changed);
  return { tool, thread, leftOver, solicited };
}

/** The slot that a message wants to change without giving its value: "a different time", "the jacket instead". */
function slotToChange(tool: KnownTool, { values }: Thread, request: Request): Slot | undefined {
  const { reading, enquires } = request;
  if (isTakingBack(request) && reading.things.length === 0) return undefined;
  const terms = reading.terms(tool.language);
  const named = tool.slots.filter(({ nouns }) => terms.some((term) => nouns.has(term)));
  if (tool.writes && asksForChange(request) && named.length === 1 && !enquires) return named[0];
  const namesRecord =
    ANOTHER_ONE.test(reading.plain) || nameWords(reading, tool).length > 0 || LATEST.test(reading.plain);
  const records = tool.slots.filter((slot) => values.has(slot) && tool.sourcesOf(slot).length > 0);
  const mayCorrect = isFragment(request) || (tool.writes && !isSideQuestion(request));
  return namesRecord && mayCorrect ? (records.find((slot) => named.includes(slot)) ?? records.at(-1)) : undefined;
}

function asksForChange({ reading, verbs }: Request): boolean {
  return (
    ANOTHER_ONE.test(reading.plain) ||
    verbs.some(({ action, token }) => action === "change" && !token.negated && !token.folded.endsWith("ed"))
  );
}

/** An item of the old order is none of the new one. */
function dropDependents(tool: KnownTool, { values, latest }: Thread, changed: Slot[]): void {
  const isChanged = ({ name }: Slot): boolean => changed.some((slot) => slot.name === name);
  for (const slot of tool.slots) {
    if (!latest.values.has(slot) && tool.sourcesOf(slot).some((source) => source.tool.slots.some(isChanged)))
      values.delete(slot);
  }
}

/** "One more person" changes a booking, and asks for nobody from the team. */
export function changesCount({ thread: { latest, changed } }: FollowUp, { reading }: Request): boolean {
  return reading.numbers.length > 0 && [...latest.contested, ...changed].some(({ kind }) => kind === "number");
}

/** "No wait, keep it." */
export function isTakingBack({ reading }: Request): boolean {
  return reading.acts.noted > 0.6 && reading.tokens.length > 1 && !STALLING.test(reading.plain);
}

/** "And palms?", or just "palms": no request of its own. */
function isFragment({ reading, verbs }: Request): boolean {
  const { acts, things, tokens, plain } = reading;
  const isBare = ELLIPSIS.test(plain)
    ? tokens.length <= 5 &&
      tokens.filter(({ minor }) => !minor).length <= 2 &&
      !/^(?:and|or|also) (?:wh|how|is|do|can)/.test(plain)
    : tokens.every(
        (token) =>
          things.includes(token) || (tokens.length === 1 && !token.minor && !/\d/.test(plain) && acts.noted < 0.5),
      );
  return verbs.length === 0 && (acts.more > 0.5 || isBare);
}

function isPass(request: Request): boolean {
  const { tokens, plain, numbers } = request.reading;
  const givesUp = plain !== "no" && (GIVING_UP.test(plain) || (isTakingBack(request) && tokens.length > 2));
  return !request.wants && tokens.length <= 4 && numbers.length === 0 && !givesUp;
}

/** Whether a message that gave no value was still meant as an answer: a name, a number, or "one moment". */
export function isMeantAsAnswer(request: Request, takesWords: boolean): boolean {
  const { reading, wants } = request;
  const words = reading.tokens.filter((token) => !reading.numbers.some((number) => overlaps(number, token)));
  const counts = /\d/.test(reading.text) || words.length < reading.tokens.length;
  if (STALLING.test(reading.plain)) return true;
  if (GIVING_UP.test(reading.plain) || isTakingBack(request)) return false;
  return (!wants || isFragment(request)) && (takesWords || (words.length <= 4 && counts));
}

/** It asks something, and does not give up what it interrupts. */
export function isSideQuestion({ reading, enquires }: Request): boolean {
  const { acts, text, plain } = reading;
  return (enquires || acts.general + acts.catalogue > 0.5 || /[?¿]/.test(text)) && !GIVING_UP.test(plain);
}

/** A message that is a request of its own leaves the earlier one behind. */
export function isNewRequest(
  request: Request,
  fit: Fit,
  { tool, thread, leftOver, solicited, replaces }: FollowUp,
): boolean {
  const { enquires, verbs } = request;
  // "Is the tent in stock?" after its price is new, and so is a whole lookup that is asked for again.
  if (fit.tool === tool) return !solicited && !isFragment(request) && request.wants;
  if (replaces) return replaces.isHint && request.wants;
  if (leftOver <= 0 && !request.wants) return false;
  const { own, alike } = verbsFor(request, fit.tool);
  const searches = [...thread.added, ...thread.changed].some(({ kind }) => kind === "query");
  if (searches && fit.unexplained.length === 0 && (!solicited || enquires || verbs.length > 0)) return true;
  // Asked which order to cancel, "where is ORD-1?" is no answer.
  const looks = enquires || verbs.some(({ action }) => action === "look");
  if ((tool.writes ? looks : !solicited && !isFragment(request) && request.wants) && fit.unexplained.length === 0)
    return true;
  if ((own || alike) && fit.tool.acts && fit.unexplained.length === 0) return true;
  return (thread.added.length <= 1 || own || alike) && fit.unexplained.length < leftOver;
}
