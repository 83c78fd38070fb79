import { addDays, isoTime, wallClock } from "../extract/dates/calendar.js";
import { type DateSpan, findDates } from "../extract/dates.js";
import { DAY } from "../extract/lengths.js";
import { spellOut } from "../search/words.js";
import { lengthsSaid } from "./lengths.js";
import { traceSpan } from "./said-dates.js";
import { firstSource, firstTraced, type Scope, type Traced, traceAll } from "./scope.js";
import { withoutOffers } from "./sources.js";

export const ISO = /^(?:(\d{4}-\d\d-\d\d)(?:[T ]|$))?(?:(\d\d:\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?)?$/;
export const BOUND = /\b(?:start|begin|end|from|to|since|until|after|before|min|max|gte?|lte?)\b/i;
const ENDING = /\b(?:end|to|until|out|checkout|return|drop ?off|departure)\b/i;
export const DAY_BOUNDS = ["00:00", "23:59"];

interface Wanted {
  dates: string[];
  time?: string;
}

export function isIsoMoment(value: string): boolean {
  return value !== "" && ISO.test(value);
}

/** A date, a time or both, in ISO form or as people write them. */
export function traceMoment(value: string, scope: Scope): Traced {
  const stated = traceStated(value, scope);
  if (stated) return stated;
  const [, date, time, seconds = "00", offset] = value.match(ISO) ?? [];
  if (!date && !time) return traceWritten(value, scope);
  if (seconds !== "00" && time !== "23:59") return undefined;
  const instant = new Date(value.replace(" ", "T"));
  const { timeZone } = scope.context;
  if (date && time && offset && !Number.isNaN(instant.getTime())) {
    const local = wallClock(instant, timeZone);
    const traced = traceWanted({ dates: [local.date], time: local.time }, scope);
    // Three o'clock in Berlin is not `15:00Z`. Only when the visitor's zone is unknown may the offset be any.
    if (traced || (timeZone && !DAY_BOUNDS.includes(time))) return traced;
  }
  return traceWanted({ dates: date ? [date] : [], time }, scope);
}

function traceStated(value: string, scope: Scope): Traced {
  return firstSource(withoutOffers(scope.evidence), ({ text }) => standsIn(text, value));
}

/** `14:30` stands in `2027-01-05T14:30:00Z`, but `30:00` does not, nor `05:00` in "05:00 pm". */
function standsIn(text: string, value: string): boolean {
  for (let start = text.indexOf(value); start >= 0 && value !== ""; start = text.indexOf(value, start + 1)) {
    const end = start + value.length;
    if (!/[\d:+]/.test(text.charAt(start - 1)) && !/^(?:\d| ?p\.?m\b)/i.test(text.slice(end, end + 6))) return true;
  }
  return false;
}

/** `03/05/2027` or "5 pm", which must be all that the value holds. */
function traceWritten(value: string, scope: Scope): Traced {
  const spans = findDates(value, scope.context);
  let rest = value;
  for (const { text } of spans) rest = rest.replace(text, "");
  if (spans.length === 0 || /\d/.test(rest)) return undefined;
  return traceAll(spans, ({ dates, value: { time }, period }) => {
    if (!period) return traceWanted({ dates, time }, scope);
    return traceSpan(scope, undefined, (span) => span.period?.from === period.from && span.period.to === period.to);
  });
}

function traceWanted({ dates, time }: Wanted, scope: Scope): Traced {
  const traceDates = (): Traced => firstTraced(dates, (date) => traceDate(date, scope) ?? traceLastDay(date, scope));
  if (!time) return traceDates();
  if (dates.length > 0 && DAY_BOUNDS.includes(time)) return traceDates();
  const timed = traceTime(time, scope) ?? traceLastMinute(time, scope);
  if (!timed || dates.length === 0) return timed;
  const dated = traceDates();
  if (dated) return [...dated, ...timed];
  // A time said with no day is today's, or tomorrow's once it has passed.
  const clock = wallClock(scope.context.now, scope.context.timeZone);
  const implied = dates.includes(time >= clock.time ? clock.date : addDays(clock.date, 1));
  return implied && !traceSpan(scope, undefined, (span) => span.dates.length > 0) ? timed : undefined;
}

function traceTime(time: string, scope: Scope): Traced {
  const hour = Number(time.slice(0, 2));
  const clue = `(?:0?${hour}|${hour % 12 || 12})(?::${time.slice(3)}| ?[ap]m)`;
  return traceSpan(scope, clue, ({ times }) => times.includes(time));
}

function traceDate(date: string, scope: Scope): Traced {
  const isBound = BOUND.test(spellOut(scope.name));
  const today = wallClock(scope.context.now, scope.context.timeZone).date;
  const clue = `0?${Number(date.slice(8))}(?:st|nd|rd|th|[.,]? \\w|[/.]\\d\\d?[/.]|/\\d{4}|(?<=[a-z] \\d+)\\b)`;
  const fits = ({ dates, period, relative, text }: DateSpan, said: string): boolean => {
    // "Next week" gives a range its ends, but picks no day for a booking.
    if (period) return (isBound || period.from === period.to) && (period.from === date || period.to === date);
    // "The last 7 days" end today.
    if (isBound && date === today && /\b(?:last|past|next) \w+ \w+s$/i.test(text)) return true;
    // "From 1 May 2025 to 15 May" gives its year once.
    const inYear = relative && /\d/.test(text) && said.includes(date.slice(0, 4));
    return dates.some((one) => one === date || (inYear && one.slice(4) === date.slice(4)));
  };
  return traceSpan(scope, clue, fits) ?? traceStated(date, scope);
}

/** "Three nights from Friday" ends on Monday. */
function traceLastDay(date: string, scope: Scope): Traced {
  if (!ENDING.test(spellOut(scope.name)) || Number.isNaN(Date.parse(date))) return undefined;
  const days = lengthsSaid(scope).flatMap((minutes) => (minutes % DAY === 0 ? [minutes / DAY] : []));
  return firstTraced(days, (length) => traceDate(addDays(date, -length), { ...scope, name: "" }));
}

/** "At nine, for two hours" ends at eleven. */
function traceLastMinute(time: string, scope: Scope): Traced {
  if (!ENDING.test(spellOut(scope.name))) return undefined;
  const end = Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
  const starts = lengthsSaid(scope).flatMap((minutes) => (minutes <= end ? [end - minutes] : []));
  return firstTraced(starts, (start) => traceTime(isoTime(Math.floor(start / 60), start % 60), scope));
}
