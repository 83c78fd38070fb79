import { findLengths } from "../../extract/lengths.js";
import { findNumbers } from "../../extract/numbers.js";
import type { Span } from "../../extract/span.js";
import { AS_GOOD, type Assignment, nothingAssigned, offersTo, type SlotOffer, settle, sharesWords } from "../assign.js";
import type { KnownTool } from "../known-tool.js";
import { overlaps, type Reading } from "../reading.js";
import type { Request } from "../request.js";
import { isMoment, isProse, ROLES, type Slot, type Values } from "../slot.js";
import { answerIn } from "../values/answer.js";
import { CUED, leadOf, type Offer, POSSIBLE } from "../values/offer.js";
import { doubtedSlots } from "./doubts.js";
import { shiftedOffers } from "./shift.js";
import { isNamed, isSure, type Setting } from "./sure.js";

/** What `expected` gives a slot that the question named. */
export const NAMED = 1;
/** An answer to a question beats any other reading of its words. */
const ANSWERED = 10;
/** With more possible values than this for one slot, none is sure. It also bounds the work of comparing them. */
const MOST_OFFERS = 50;

/**
 * What a message gives a write: the values that can only be one parameter's. A slot that the message may have a value
 * for, but not a sure one, is `contested`, so that it is asked for.
 */
export function assignToWrite(
  tool: KnownTool,
  request: Request,
  expected: Map<Slot, number>,
  known: Values,
): Assignment {
  const { reading } = request;
  const setting = {
    tool,
    request,
    reading,
    expected,
    known,
    lengths: tool.slots.some(isMoment) ? lengthsIn(reading) : [],
  };
  const assignment = nothingAssigned();
  const { values, contested, used } = assignment;
  const shifted = shiftedOffers(setting);
  for (const offer of shifted) values.set(offer.slot, offer);
  if (shifted.length > 0) return { ...assignment, used: shifted };
  const offers = tool.slots.flatMap((slot) => {
    const own = isProse(slot) ? [] : offersTo(slot, tool, reading, expected, [], known.get(slot));
    if (own.length > MOST_OFFERS) contested.add(slot);
    return contested.has(slot) ? [] : own;
  });
  const plain = offers.filter((offer) => isSure(offer, setting));
  const sure = plain.filter((offer) => !plain.some((other) => answersInstead(other, offer, setting)));
  const answer = textAnswer(sure, setting);
  settle(answer ? [answer, ...sure.filter((offer) => !overlaps(offer, answer))] : sure, assignment);
  const isFree = (offer: Offer): boolean => !used.some((stretch) => overlaps(stretch, offer));
  settle(bareNumber(offers.filter(isFree), assignment, setting), assignment);

  for (const [slot, chosen] of values) {
    const rivals = sure.filter((other) => isRival(other, { ...chosen, slot }, values));
    for (const one of rivals.length > 0 ? [{ slot }, ...rivals] : []) contested.add(one.slot);
  }
  for (const slot of backwards(values, known)) contested.add(slot);
  for (const slot of doubtedSlots(offers, assignment, setting)) contested.add(slot);
  for (const slot of contested) values.delete(slot);
  // An answer for one parameter is not also the free text of another.
  for (const slot of tool.slots.filter((one) => isProse(one) && (expected.size === 0 || expected.has(one)))) {
    const prose = offersTo(slot, tool, reading, expected, used);
    settle(
      prose.filter(({ score }) => score >= (slot.required ? POSSIBLE : CUED)),
      assignment,
    );
  }
  return assignment;
}

/** A stay that would end before it starts. Two days that were said in order are put in order, and otherwise asked for. */
function backwards(values: Map<Slot, Offer>, known: Values): Slot[] {
  const [first, last] = [ROLES.start, ROLES.end].map((role) =>
    [...values.keys(), ...known.keys()].find((slot) => slot.kind === "date" && slot.roles.includes(role)),
  );
  if (!first || !last || first === last) return [];
  const [from, to] = [values.get(first), values.get(last)];
  const [start, end] = [from?.value ?? known.get(first), to?.value ?? known.get(last)].map((day) =>
    Date.parse(String(day)),
  );
  if (!((start ?? 0) > (end ?? 0)) || !(from || to) || !/^\d{4}-/.test(String((from ?? to)?.value))) return [];
  if (!from || !to || from.start < to.start) return [from && !to ? last : first, ...(from && to ? [last] : [])];
  values.set(first, to).set(last, from);
  return [];
}

/** Words that answer the question go to no other slot, unless they have its name or its prefix. */
function answersInstead(answer: SlotOffer, offer: SlotOffer, { reading, expected }: Setting): boolean {
  if (!expected.has(answer.slot) || expected.has(offer.slot) || !overlaps(answer, offer)) return false;
  if (isMoment(answer.slot) && isMoment(offer.slot) && reading.dates.length > 1) return false;
  const prefixed = offer.shaped && /^\D/.test(String(offer.value));
  return !prefixed && !isNamed(offer.slot, offer, reading) && !sharesWords(answer.slot, answer, offer.slot, offer);
}

/** The answer to a question that asked for one short text. */
function textAnswer(sure: SlotOffer[], { tool, reading, request, expected }: Setting): SlotOffer | undefined {
  const [slot, second] = [...expected].flatMap(([one, bonus]) => (one.kind === "text" && bonus >= NAMED ? one : []));
  if (!slot || second || slot.list || sure.some((offer) => offer.slot === slot)) return undefined;
  // A value that runs into a name is a part of it: "12 March Road".
  const others = sure.filter(
    (offer) => offer.slot.kind === "text" || !reading.isCapitalised(reading.after(offer, 1)[0]),
  );
  const stretch = answerIn({ slot, tool, reading, asked: true }, others);
  if (!stretch || tool.slots.some((other) => other !== slot && isNamed(other, stretch, reading))) return undefined;
  if (request.verbs.some(({ token }) => overlaps(token, stretch) && !reading.isCapitalised(reading.after(token, 1)[0])))
    return undefined;
  return { ...stretch, slot, value: reading.text.slice(stretch.start, stretch.end), score: ANSWERED };
}

/** A number that nothing introduces, when there is one such number and no other parameter could take it. */
function bareNumber(free: SlotOffer[], { values }: Assignment, setting: Setting): SlotOffer[] {
  const { tool, reading, known, expected } = setting;
  const takers = tool.slots.filter(
    (slot) =>
      !values.has(slot) &&
      (slot.kind === "number" || slot.kind === "time" || (/identifier|text|date/.test(slot.kind) && !known.has(slot))),
  );
  const offers = free.filter(({ slot }) => slot.kind === "number");
  const [offer] = offers;
  if (!offer || offers.length > 1 || takers.length > 1 || expected.size > 0 || offer.score < POSSIBLE) return [];
  // "So we have 10" gives no number to add, and "1.500" has two readings.
  const [lead] = leadOf(reading, offer);
  if (known.size === 0 && lead?.minor && lead.folded !== "to") return [];
  if (reading.numbers.some(({ alternative }) => alternative !== undefined)) return [];
  return isSure({ ...offer, guessed: false, score: CUED }, setting) ? [offer] : [];
}

/** Another slot has as good a claim to the same words, and no better value of its own. */
function isRival(other: SlotOffer, chosen: SlotOffer, values: Map<Slot, Offer>): boolean {
  if (other.slot === chosen.slot || !overlaps(other, chosen) || chosen.score - other.score >= AS_GOOD) return false;
  if (other.slot.kind !== chosen.slot.kind && sharesWords(other.slot, other, chosen.slot, chosen)) return false;
  const own = values.get(other.slot);
  // The two ends of a stay are given in order.
  const isRange = [ROLES.start, ROLES.end].every((role) =>
    [other, chosen].some(({ slot }) => slot.roles.includes(role)),
  );
  return !own || (own.score - other.score < AS_GOOD && !(isRange && isMoment(other.slot)));
}

/** Lengths of time in minutes, "an hour" among them. */
function lengthsIn(reading: Reading): Span<number>[] {
  const articles = reading.tokens
    .filter(({ folded }) => /^an?$/.test(folded))
    .map(({ folded, start, end }) => ({ text: folded, value: 1, start, end }));
  return findLengths(reading.text, [...findNumbers(reading.text, reading.language), ...articles]);
}
