import type { Json } from "../../protocol/json.js";
import { stem } from "../../search/terms.js";
import { wordSet } from "../../search/words.js";
import { hasTerm, type KnownTool } from "../known-tool.js";
import type { Reading, Stretch, Token } from "../reading.js";
import { ROLES, type Slot } from "../slot.js";
import { NEGATORS } from "../vocabulary.js";

/** A value that a message offers for a slot. */
export interface Offer extends Stretch {
  value: Json;
  /** An optional slot takes `CUED` or more. A required one takes `POSSIBLE`. */
  score: number;
  /** It took a guess, so the fast path must not use it. */
  guessed?: boolean;
  /** An identifier with its parameter's prefix or pattern. */
  shaped?: boolean;
}

export const POSSIBLE = 1;
export const CUED = 2;

export interface Search {
  slot: Slot;
  tool: KnownTool;
  reading: Reading;
  /** The message answers a question for this slot. */
  asked: boolean;
  /** The value that the slot has so far. */
  known?: Json;
}

const BETWEEN = wordSet(`the a an my our is are was of on be as than number no nr id identifier code called named titled
  der die das dem ist lautet el la es le est o é`);

const AND = /^(?:and|und|y|et|e|і|та|और)$/;

export function namesSlot(slot: Slot, token: Token | undefined): boolean {
  return token !== undefined && !token.coded && hasTerm(slot.terms, stem(token.folded, slot.language));
}

/** Whether a word may stand before a value to say what it is, as "ID" and "SKU" do. */
export function isLabel(slot: Slot, token: Token): boolean {
  return token.minor || BETWEEN.has(token.folded) || namesSlot(slot, token);
}

/** The words that introduce a value, nearest first: "order" in "my order number is 5". */
export function leadOf(reading: Reading, stretch: Stretch): Token[] {
  return reading.before(stretch, 5).filter(({ folded }) => !BETWEEN.has(folded));
}

/** How much the words before a value speak for a slot, or against it. */
export function cueBefore({ slot, reading }: Search, stretch: Stretch): number {
  const [lead, further] = leadOf(reading, stretch);
  if (!lead) return 0;
  // Some dates include their preposition.
  const word = lead.folded;
  let cue = namesSlot(slot, lead) ? 1.5 : lead.minor && further && !further.minor && namesSlot(slot, further) ? 0.4 : 0;
  if (slot.roles.some((role) => role.before?.has(word))) cue += 1;
  const [starts, ends] = [ROLES.start, ROLES.end].map((role) => slot.roles.includes(role));
  if (ROLES.start.before.has(word)) cue += starts ? 0.5 : ends ? -2 : -0.3;
  if (ROLES.end.before.has(word)) cue += ends ? 0.5 : starts ? -2 : 0;
  return cue;
}

/** "Not ORD-1", "instead of Monday". A denied verb takes nothing back: "I haven't received ORD-1". */
export function isTakenBack({ slot, reading }: Search, stretch: Stretch): boolean {
  const [lead, further] = leadOf(reading, stretch);
  const denies = (token?: Token): boolean =>
    token !== undefined &&
    (token.folded === "instead" || (token.negated && NEGATORS.has(token.folded))) &&
    !/[,.;!]/.test(reading.text.slice(token.end, stretch.start));
  return (
    denies(lead) ||
    (lead !== undefined && (lead.minor || namesSlot(slot, lead)) && further?.folded === "not" && denies(further))
  );
}

/** Whether a value is the next in a list: only a comma, "and" or the slot's name stands between the two. */
export function isListedAfter(slot: Slot, { tokens, text }: Reading, previous: Stretch, next: Stretch): boolean {
  const between = tokens.filter(({ start }) => start >= previous.end && start < next.start);
  const joins = (token: Token): boolean => AND.test(token.folded) || namesSlot(slot, token);
  return previous.end < next.start && between.every(joins) && !/[.?!…–—-]/.test(text.slice(previous.end, next.start));
}

export function introducesValue({ slots }: KnownTool, { folded }: Token): boolean {
  return slots.some(({ roles }) => roles.some(({ before, after }) => before?.has(folded) || after?.has(folded)));
}
