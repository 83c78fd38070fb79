import { addDays } from "../../extract/dates/calendar.js";
import type { DateSpan } from "../../extract/dates.js";
import { DAY } from "../../extract/lengths.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import { ROLES } from "../slot.js";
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
  return reading.dates.flatMap((span): Offer[] => {
    const value = written(span, search);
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
    const other = unclear && written({ ...span, value: { ...span.value, date: span.dates[1] } }, search);
    return other ? [offer, { ...offer, value: other }] : [offer];
  });
}

function written({ text, value: { date, time } }: DateSpan, { slot, reading }: Search): string | undefined {
  if (slot.kind === "date-time" && /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/.test(text)) return text;
  if (slot.kind === "date") return date && inLayout(date, slot.schema);
  if (slot.kind === "time") return time && (slot.schema.format === "time" ? `${time}:00` : time);
  if (!date || !time) return undefined;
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
