// Finds a number or a time that is only a part of what the visitor said. A write asks for such a value.

import type { DateSpan } from "../../extract/dates.js";
import { spellOut } from "../../search/words.js";
import type { SlotOffer } from "../assign.js";
import type { KnownTool } from "../known-tool.js";
import { overlaps, type Reading, type Stretch } from "../reading.js";
import type { Slot } from "../slot.js";

const CURRENCIES = [
  /€|\beur(?:os?)?\b/i,
  /\$|\b(?:dollars?|usd|bucks)\b/i,
  /£|\b(?:pounds?|gbp)\b/i,
  /₹|\b(?:rupees?|inr)\b/i,
];
const ZONE_CODE = /\b(?:UTC|GMT|[A-Z]{1,2}[SDE]T|[ECMP]T)\b/;
const ZONE_NAME = /^ \(?(?:[\p{L}.]+ ){1,2}(?<!\b(?:my|local|this|that|on|in) )time\b/u;
/** How many characters on each side of a value are looked at. */
const NEARBY = 30;

/** Not "half a dozen", "2 or 3", "2 x 20", or "$20" for a parameter in euros. */
export function isWholeAmount(offer: SlotOffer, reading: Reading): boolean {
  const before = reading.text.slice(Math.max(0, offer.start - NEARBY), offer.start);
  const after = reading.text.slice(offer.end, offer.end + NEARBY);
  const hasFraction =
    /\b(?:half|quarter)(?: of)?(?: an?)? $/i.test(before) || /^(?: \p{L}+)? and a (?:half|quarter)\b/iu.test(after);
  const said = CURRENCIES.find((one) => one.test(`${/\S* ?$/.exec(before)} ${/^ ?\S*/.exec(after)}`));
  const { name, schema } = offer.slot;
  const taken = CURRENCIES.filter((one) => one.test(`${spellOut(name)} ${schema.description ?? ""}`));
  const isForeign = said !== undefined && taken.length > 0 && !taken.includes(said);
  return !hasFraction && !isForeign && !isOneOfTwo(offer, reading);
}

function isOneOfTwo(offer: SlotOffer, reading: Reading): boolean {
  // "From 2 to 3" is a change, and "pay 30 to 4417" is no range.
  const isChange = reading.before(offer, 3).some(({ folded }) => folded === "from");
  const isNear = (a: number, b: number): boolean => Math.max(a, b) <= 5 * Math.min(a, b);
  return reading.numbers.some((other) => {
    const joiner = between(offer, other, reading);
    const isRange = /^(?:to|[-–])$/.test(joiner) && !isChange && isNear(other.value, Number(offer.value));
    return isRange || /^(?:or|x|×|times)$/.test(joiner);
  });
}

/** "3pm EST" and "3pm New York time" may be on another clock than the visitor's. */
export function namesTimeZone({ text, value, end }: DateSpan, reading: Reading): boolean {
  const after = reading.text.slice(end, end + NEARBY);
  return value.time !== undefined && (ZONE_CODE.test(text + /^ ?\S*/.exec(after)) || ZONE_NAME.test(after));
}

/** "From Friday to Sunday", for a tool that takes one day and does not move it. */
export function isEndOfPeriod(span: DateSpan, slot: Slot, tool: KnownTool, reading: Reading): boolean {
  if (tool.actions.has("change") || tool.slots.some((other) => other !== slot && other.kind === slot.kind))
    return false;
  const partOf = ({ value }: DateSpan): string | undefined => (slot.kind === "time" ? value.time : value.date);
  return reading.dates.some(
    (other) =>
      partOf(other) !== undefined &&
      partOf(other) !== partOf(span) &&
      (overlaps(other, span) || /^(?:to|until|till|through|[-–])$/.test(between(span, other, reading))),
  );
}

/** The word or sign between two values that stand close together. */
function between(a: Stretch, b: Stretch, { text }: Reading): string {
  const [from, to] = [Math.min(a.end, b.end), Math.max(a.start, b.start)];
  return to - from < NEARBY ? text.slice(from, to).trim().toLowerCase() : "";
}
