import { DAY } from "../../extract/lengths.js";
import type { Assignment, SlotOffer } from "../assign.js";
import { overlaps, type Stretch } from "../reading.js";
import { isMoment, ROLES, type Slot } from "../slot.js";
import { CUED, leadOf, POSSIBLE } from "../values/offer.js";
import { phrases } from "../vocabulary.js";
import { unexplainedIn } from "../wording.js";
import { isNamed, isReported, type Setting } from "./sure.js";

const OTHER_TIME = phrases("later | earlier | sooner | (?<!good )(?:morning|afternoon|evening)");

/** The slots of a write that a message may have a value for, though it gives them no sure one. */
export function doubtedSlots(offers: SlotOffer[], assignment: Assignment, setting: Setting): Slot[] {
  const left = offers.filter((offer) => !assignment.used.some((stretch) => overlaps(stretch, offer)));
  const meant = setting.tool.slots.filter((slot) =>
    left.some((offer) => offer.slot === slot && mayBeMeant(offer, offers, assignment, setting)),
  );
  return [...meant, ...[shiftedSlots, slotsToChange, partialAmounts].flatMap((rule) => rule(assignment, setting))];
}

/** Whether words that no parameter took may have been meant for this slot. */
function mayBeMeant(offer: SlotOffer, offers: SlotOffer[], { values }: Assignment, setting: Setting): boolean {
  const { tool, reading, expected, known, lengths } = setting;
  const { slot, score, value } = offer;
  const others = offers.filter((other) => other.slot !== slot && overlaps(other, offer));
  const chosen = values.get(slot);
  if (chosen) {
    // "2 adults and 2 kids", and "20 euros, no wait, 30".
    if (slot.kind === "number") {
      const mayCorrect = score >= POSSIBLE && offer.start > chosen.start && value !== chosen.value;
      const isAdded = score >= 0 && leadOf(reading, offer)[0]?.folded === "and";
      return others.length === 0 && (isAdded || (mayCorrect && !isReported(offer, setting)));
    }
    // "ORD-7733, no wait, 7734".
    const isTwin = value !== chosen.value && String(value).length === String(chosen.value).length;
    return slot.kind === "identifier" && isTwin && others.length === 0;
  }
  if (!isNamed(slot, offer, reading) && others.some((other) => isNamed(other.slot, offer, reading))) return false;
  // `shiftedSlots` knows which slot a length of time is for.
  if (isMoment(slot))
    return (expected.size === 0 || reading.inDate(offer)) && !lengths.some((one) => overlaps(one, offer));
  // A failed answer takes nothing away from what is settled.
  if (known.has(slot) && (expected.size > 0 || slot.kind === "text"))
    return score >= CUED || isNamed(slot, offer, reading);
  if (slot.kind === "text" || slot.kind === "enum")
    return score >= CUED || (slot.kind === "text" && tool.actions.has("change"));
  return score >= 0;
}

/** A change of optional parts needs some: "update my address" asks for each, unless the message names one. */
function slotsToChange({ values, contested }: Assignment, { tool, reading, known, expected }: Setting): Slot[] {
  const optional = tool.slots.filter((slot) => !slot.required && /identifier|text/.test(slot.kind));
  const isTouched = (slot: Slot): boolean =>
    (slot.required ? slot.kind !== "identifier" : values.has(slot)) ||
    (contested.has(slot) &&
      reading.terms(slot.language).some((term) => slot.nameTerms.has(term) && !tool.subject.has(term)));
  return tool.actions.has("change") && known.size + expected.size === 0 && !tool.slots.some(isTouched) ? optional : [];
}

/** "An hour later" and "in the morning" unsettle the time, and "push it back 2 days" and "next week" the day. */
function shiftedSlots({ values, used }: Assignment, { tool, reading, expected, lengths }: Setting): Slot[] {
  const open = tool.slots.filter((slot) => isMoment(slot) && !values.has(slot));
  if (open.length === 0) return [];
  const isFree = (words: Stretch): boolean => !used.some((stretch) => overlaps(stretch, words));
  const shifts = lengths.filter(
    (length) => isFree(length) && !ROLES.people.before.has(reading.before(length, 1)[0]?.folded ?? ""),
  );
  const time = shifts.length > 0 ? shifts.some(({ value }) => value < DAY) : OTHER_TIME.test(reading.plain);
  const date =
    shifts.some(({ value }) => value >= DAY) ||
    reading.dates.some(
      (span) => expected.size === 0 && span.period && span.period.from < span.period.to && isFree(span),
    );
  return open.filter(({ kind }) => (time && kind !== "date") || (date && kind !== "time"));
}

/** An amount that is left out often means all of it, which "refund half" and "refund the postage" do not. */
function partialAmounts(assignment: Assignment, { tool, request, reading, known, expected }: Setting): Slot[] {
  const verb = request.verbs.find(({ action }) => tool.actions.has(action))?.token;
  const open = tool.slots.filter(
    (slot) => slot.kind === "number" && slot.roles.includes(ROLES.money) && !assignment.values.has(slot),
  );
  if (!verb || open.length === 0 || known.size + expected.size > 0) return [];
  const words = reading.clauseOf(verb);
  return unexplainedIn(request, tool, assignment).some((token) => words.includes(token)) ? open : [];
}
