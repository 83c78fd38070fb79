import type { Json } from "../protocol/json.js";
import type { KnownTool } from "./known-tool.js";
import { overlaps, type Reading, type Stretch } from "./reading.js";
import { isMoment, isProse, ROLES, type Slot } from "./slot.js";
import { flagOffers, memberOffers } from "./values/choices.js";
import { contactOffers, identifierOffers } from "./values/codes.js";
import { momentOffers } from "./values/moments.js";
import { nameOffers } from "./values/names.js";
import { numberOffers } from "./values/numbers.js";
import { CUED, isListedAfter, isTakenBack, type Offer, POSSIBLE, type Search } from "./values/offer.js";
import { freeTextOffers, queryOffers } from "./values/phrases.js";

/** What one message gives a tool. */
export interface Assignment {
  values: Map<Slot, Offer>;
  /** Slots for which the message has two equally good values, or, for a write, one that is not sure. */
  contested: Set<Slot>;
  /** The stretches of the message that the values came from. */
  used: Stretch[];
}

/** An offer within this of the best one competes with it. */
export const AS_GOOD = 0.25;
/** How many records one message may look up. */
const MOST_RECORDS = 10;

export type SlotOffer = Offer & { slot: Slot };

export function nothingAssigned(): Assignment {
  return { values: new Map(), contested: new Set(), used: [] };
}

/**
 * Gives each value in a message to the slot that it suits best.
 * `expected` raises the slots that the message is an answer for, by how surely each was asked about.
 */
export function assign(tool: KnownTool, reading: Reading, expected = new Map<Slot, number>()): Assignment {
  const assignment = nothingAssigned();
  const round = (slots: Slot[]): void => {
    const offers = slots.flatMap((slot) => offersTo(slot, tool, reading, expected, assignment.used));
    const listed = tool.acts ? undefined : listedRecords(offers, reading);
    const rest = offers.filter((offer) => offer.score >= (offer.slot.required ? POSSIBLE : CUED));
    settle(listed ? [listed, ...rest.filter((offer) => !overlaps(offer, listed))] : rest, assignment);
  };
  // Free text is what the other slots leave over.
  round(tool.slots.filter((slot) => !isProse(slot)));
  for (const slot of tool.slots.filter(isProse)) round([slot]);
  return assignment;
}

/** All that a message offers one slot, however weakly. */
export function offersTo(
  slot: Slot,
  tool: KnownTool,
  reading: Reading,
  expected: Map<Slot, number>,
  taken: Stretch[],
  known?: Json,
): SlotOffer[] {
  const bonus = expected.get(slot) ?? 0;
  const search = { slot, tool, reading, asked: bonus > 0, known };
  return offersFor(search, taken)
    .filter((offer) => slot.kind === "boolean" || !isTakenBack(search, offer))
    .map((offer) => ({ ...offer, slot, score: offer.score + bonus }));
}

/** "ORD-1, ORD-2 and ORD-3" as one offer, whose value lists them. Its slot takes one at a time. */
function listedRecords(offers: SlotOffer[], reading: Reading): SlotOffer | undefined {
  const [best] = offers.filter(({ slot }) => slot.kind === "identifier").sort((a, b) => b.score - a.score);
  if (!best || best.slot.list || best.score < (best.slot.required ? POSSIBLE : CUED)) return undefined;
  const items = offers.filter(({ slot }) => slot === best.slot).sort((a, b) => a.start - b.start);
  const value = [...new Set(items.map((item) => item.value))];
  const isOwn = (item: SlotOffer, at: number): boolean =>
    !item.guessed &&
    offers.every((other) => other.slot === item.slot || !overlaps(other, item) || other.score < item.score) &&
    (at === 0 || isListedAfter(best.slot, reading, items[at - 1] as Offer, item));
  if (value.length < 2 || value.length > MOST_RECORDS || !items.every(isOwn)) return undefined;
  return { ...best, value, start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
}

function offersFor(search: Search, taken: Stretch[]): Offer[] {
  const { kind, schema } = search.slot;
  switch (kind) {
    case "identifier":
      return identifierOffers(search);
    case "email":
    case "phone":
    case "url":
      return contactOffers(search);
    case "number":
      return numberOffers(search);
    case "date":
    case "time":
    case "date-time":
      return momentOffers(search);
    case "boolean":
      return flagOffers(search);
    case "enum":
      if (schema.enum?.some((member) => /^true$/i.test(String(member)))) return flagOffers(search);
      return schema.enum?.some((member) => /^\d+$/.test(String(member)))
        ? [...numberOffers(search), ...memberOffers(search).filter(({ value }) => !/^\d+$/.test(String(value)))]
        : memberOffers(search);
    case "text":
      return [...nameOffers(search), ...cuedOnly(search)];
    case "query":
      return queryOffers(search, taken);
    case "free":
      return freeTextOffers(search, taken);
    default:
      return [];
  }
}

/** A plain text slot may be meant for a number or a code, which the message must then say. */
function cuedOnly(search: Search): Offer[] {
  if (!/\d/.test(search.reading.text) && !search.asked && search.slot.roles.length === 0) return [];
  if ([ROLES.place, ROLES.title, ROLES.person].some((role) => search.slot.roles.includes(role))) {
    return identifierOffers(search).filter(
      () => search.asked && search.reading.codes.length > 0 && search.reading.tokens.length <= 4,
    );
  }
  const sure = search.asked && search.reading.tokens.length <= 4;
  return [...identifierOffers(search), ...numberOffers(search)]
    .filter(({ score }) => score > CUED || sure)
    .map((offer) => ({ ...offer, guessed: true }));
}

export function settle(offers: SlotOffer[], { values, contested, used }: Assignment): void {
  // The sort is stable, so equally good values go to equally good slots in order: check-in, then check-out.
  offers.sort((a, b) => b.score - a.score || Number(b.slot.required) - Number(a.slot.required));
  const isFree = (offer: SlotOffer): boolean =>
    ![...values].some(([slot, other]) => overlaps(other, offer) && !sharesWords(slot, other, offer.slot, offer));
  for (const offer of offers) {
    if (values.has(offer.slot) || !isFree(offer)) continue;
    values.set(offer.slot, offer);
    used.push(offer);
  }
  for (const [slot, chosen] of values) {
    const others = offers.filter((offer) => offer.slot === slot && offer.value !== chosen.value);
    if (slot.list && offers.some((offer) => offer.slot === slot)) {
      const items = [chosen, ...others.filter(isFree)].sort((a, b) => a.start - b.start);
      used.push(...items);
      values.set(slot, { ...chosen, value: [...new Set<Json>(items.map(({ value }) => value))], guessed: true });
    } else if (
      others.some((other) => competes(other, chosen, slot) && (isFree(other) || isOtherReading(other, chosen, values)))
    ) {
      contested.add(slot);
    }
  }
  for (const slot of contested) values.delete(slot);
}

/** "Friday at 3" holds a date and a time, and "March 3 to 5" two dates. */
export function sharesWords(a: Slot, first: Offer, b: Slot, second: Offer): boolean {
  return a !== b && isMoment(a) && isMoment(b) && (a.kind !== b.kind || first.value !== second.value);
}

/** Of two codes that are plainly of the right kind, the nearer label does not make one the only one meant. */
function competes(other: Offer, chosen: Offer, slot: Slot): boolean {
  return (
    chosen.score - other.score < AS_GOOD ||
    (slot.kind === "identifier" && other.shaped === true && chosen.shaped === true)
  );
}

/** The same words read another way, as "03/04" can be. The far end of "March 3 to 5" has a slot of its own. */
function isOtherReading(other: Offer, chosen: Offer, values: Map<Slot, Offer>): boolean {
  return (
    other.start === chosen.start &&
    other.end === chosen.end &&
    ![...values.values()].some(({ value }) => value === other.value)
  );
}
