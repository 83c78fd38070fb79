import { addDays, wallClock } from "../../extract/dates/calendar.js";
import { type DateSpan, findDates, type Moment } from "../../extract/dates.js";
import { DAY } from "../../extract/lengths.js";
import type { Json } from "../../protocol/json.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import { overlaps } from "../reading.js";
import { ROLES, type Slot } from "../slot.js";
import { ELLIPSIS } from "../vocabulary.js";
import { CUED, cueBefore, type Offer, type Search } from "./offer.js";

const LAYOUT = /\b(?:yyyy|mm|dd)([-/.]?)(?:mm|dd)\1(?:yyyy|dd)\b/i;
const LONGEST_STAY = 365;

export function momentOffers(search: Search): Offer[] {
  return [...statedOffers(search), ...endOffers(search)];
}

/** "From Monday for three nights" ends on Thursday. */
function endOffers({ slot, reading }: Search): Offer[] {
  if (slot.kind !== "date" || !slot.roles.includes(ROLES.end) || reading.dates.length !== 1) return [];
  const first = reading.dates[0]?.value.date;
  return reading.lengths.flatMap(({ value, start, end }) => {
    const days = value / DAY;
    if (!first || !Number.isInteger(days) || days < 1 || days > LONGEST_STAY) return [];
    return { value: inLayout(addDays(first, days), slot.schema), start, end, score: CUED + 1, guessed: true };
  });
}

function statedOffers(search: Search): Offer[] {
  const { slot, reading } = search;
  return momentsIn(search).flatMap((span): Offer[] => {
    const value = writtenAs(span, search);
    // "03/04" is asked about. "Next Friday" is taken as most people mean it, but not on the fast path.
    const unclear = slot.kind !== "time" && span.ambiguous && span.dates.length > 1 && /\d[/.-]\d/.test(span.text);
    if (value === undefined) return [];
    const { start, end } = span;
    // The words of a date may begin with its preposition.
    const first = reading.tokens.find((token) => token.end > start && !token.minor) ?? span;
    const offer = {
      value,
      start,
      end,
      score: CUED + cueBefore(search, { start: Math.min(first.start, end - 1), end }),
      guessed: span.ambiguous,
    };
    const other = unclear && writtenAs({ ...span, value: { ...span.value, date: span.dates[1] } }, search);
    return other ? [offer, { ...offer, value: other }] : [offer];
  });
}

/** The dates and times in a message. Where a time is expected, a lone "4" is "at 4". */
export function momentsIn({ slot, reading, asked, known }: Search): DateSpan[] {
  const [number] = slot.kind === "time" && (asked || known) ? reading.numbers : [];
  const words = reading.tokens.filter((token) => !token.minor && !ELLIPSIS.test(`${token.folded} it`));
  if (!number || words.some((token) => !overlaps(token, number))) return reading.dates;
  return findDates(`at ${number.value}`).map((span) => ({ ...span, start: number.start, end: number.end }));
}

/** Whether a slot for a day and a time has only one of the two so far. */
export function isHalf({ kind }: Slot, value: Json | undefined): boolean {
  return kind === "date-time" && typeof value === "string" && /^(?:\d{4}-\d\d-\d\d|\d\d:\d\d)$/.test(value);
}

/** The day and the time that a slot has so far, on the visitor's clock. */
export function knownMoment({ known, reading }: Search): Moment {
  if (typeof known !== "string") return {};
  if (/T.*(?:Z|[+-]\d\d:\d\d)$/.test(known) && Date.parse(known))
    return wallClock(new Date(known), reading.context.timeZone);
  return { date: /^\d{4}-\d\d-\d\d/.exec(known)?.[0], time: /\d\d:\d\d/.exec(known)?.[0] };
}

/** A day or a time in the form that a slot takes. */
export function writtenAs({ text, value }: Pick<DateSpan, "text" | "value">, search: Search): string | undefined {
  const { slot, tool, reading } = search;
  if (slot.kind === "date-time" && /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/.test(text)) return text;
  const known = slot.kind === "date-time" && (value.date || value.time) ? knownMoment(search) : {};
  const [date, time] = [value.date ?? known.date, value.time ?? known.time];
  if (slot.kind === "date") return date && inLayout(date, slot.schema);
  if (slot.kind === "time") return time && (slot.schema.format === "time" ? `${time}:00` : time);
  if (!date || !time) return tool.writes ? (date ?? time) : undefined;
  const clock = slot.schema.format ? undefined : /(?:dd|yyyy) hh:mm(:ss)?/i.exec(slot.schema.description ?? "");
  if (clock) return `${inLayout(date, slot.schema)} ${time}${clock[1] ? ":00" : ""}`;
  return `${date}T${time}:00${offsetAt(`${date}T${time}`, reading.context.timeZone)}`;
}

/** ISO, unless the description asks for another order: "as DD.MM.YYYY". */
function inLayout(date: string, { description = "", format }: JsonSchema): string {
  const layout = (format ? undefined : LAYOUT.exec(description)?.[0].toLowerCase()) ?? "yyyy-mm-dd";
  return layout.replace("yyyy", date.slice(0, 4)).replace("mm", date.slice(5, 7)).replace("dd", date.slice(8));
}

/** A zone's offset from UTC when its clocks show this time. */
function offsetAt(local: string, timeZone = "UTC"): string {
  if (timeZone === "UTC") return "Z";
  const clock = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const at = (instant: string): string => clock.format(new Date(instant)).split("GMT")[1] || "+00:00";
  // The first guess is hours off, which matters on the night that the clocks change.
  return at(local + at(`${local}Z`));
}
