import { addDays, wallClock } from "../../extract/dates/calendar.js";
import { type DateSpan, findDates } from "../../extract/dates.js";
import { spellOut } from "../../search/words.js";
import { LONGEST_PROSE, languageIn } from "./number.js";
import { firstSource, type Scope, type Traced, traceAll } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";

const ISO = /^(?:(\d{4}-\d\d-\d\d)(?:[T ]|$))?(?:(\d\d:\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?)?$/;
const BOUND = /\b(?:start|begin|end|from|to|since|until|after|before|min|max|gte?|lte?)\b/i;
const DAY_BOUNDS = ["00:00", "23:59"];
/** How many places in long results are read for one value. */
const MOST_EXCERPTS = 100;

interface Wanted {
  dates: string[];
  time?: string;
}

export function isIsoMoment(value: string): boolean {
  return value !== "" && ISO.test(value);
}

/** A date, a time or both, in ISO form or as people write them. */
export function traceMoment(value: string, scope: Scope): Traced {
  const stated = firstSource(withoutOffers(scope.evidence), ({ text }) => standsIn(text, value));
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
  const traceDates = (): Traced => dates.reduce<Traced>((traced, date) => traced ?? traceDate(date, scope), undefined);
  if (!time) return traceDates();
  const hour = Number(time.slice(0, 2));
  const traceTime = (): Traced =>
    traceSpan(scope, `(?:0?${hour}|${hour % 12 || 12})(?::${time.slice(3)}| ?[ap]m)`, ({ times }) =>
      times.includes(time),
    );
  if (dates.length === 0) return traceTime();
  if (DAY_BOUNDS.includes(time)) return traceDates();
  // A time said with no day is today's, or tomorrow's once it has passed.
  const clock = wallClock(scope.context.now, scope.context.timeZone);
  const implied = dates.includes(time >= clock.time ? clock.date : addDays(clock.date, 1));
  const noDaySaid = (): Traced =>
    implied && !traceSpan(scope, undefined, (span) => span.dates.length > 0) ? [] : undefined;
  return traceAll([traceTime, (): Traced => traceDates() ?? noDaySaid()], (trace) => trace());
}

function traceDate(date: string, scope: Scope): Traced {
  const isBound = BOUND.test(spellOut(scope.name));
  const today = wallClock(scope.context.now, scope.context.timeZone).date;
  const day = `0?${Number(date.slice(8))}`;
  const stated = firstSource(withoutOffers(scope.evidence), ({ text }) => standsIn(text, date));
  return (
    stated ??
    traceSpan(
      scope,
      `(?:${day}(?:st|nd|rd|th|\\.)? [a-z]{2}|[a-z]{3}\\.? ${day}\\b|${day}[/.]\\d\\d?[/.]|${day}/\\d{4})`,
      ({ dates, period, relative, text }, said) => {
        // "Next week" gives a range its ends, but picks no day for a booking.
        if (period) return (isBound || period.from === period.to) && (period.from === date || period.to === date);
        // "The last 7 days" end today.
        if (isBound && date === today && /\b(?:last|past|next) \w+ \w+s$/i.test(text)) return true;
        // "From 1 May 2025 to 15 May" gives its year once.
        const inYear = relative && /\d/.test(text) && said.includes(date.slice(0, 4));
        return dates.some((one) => one === date || (inYear && one.slice(4) === date.slice(4)));
      },
    )
  );
}

/** Long results are read only around `clue`, a pattern for how the wanted day or time would be written. */
function traceSpan(
  { evidence, context }: Scope,
  clue: string | undefined,
  fits: (span: DateSpan, said: string) => boolean,
): Traced {
  let excerpts = MOST_EXCERPTS;
  return firstSource(withoutOffers(evidence), (one) => {
    const { text, source, at } = one;
    const { timeZone } = context;
    const now = at === undefined ? context.now : new Date(at);
    const read = (part: string): DateSpan[] =>
      findDates(part, { now, timeZone, language: languageFor(one, context.language) });
    if (source.from === "user" || text.length <= LONGEST_PROSE) {
      const key = `dates ${wallClock(now, timeZone).date} ${context.language}`;
      return one.remember(key, () => read(text)).some((span) => fits(span, text));
    }
    if (clue === undefined || excerpts <= 0) return false;
    for (const { index } of text.matchAll(new RegExp(`(?<![\\d:])${clue}`, "gi"))) {
      if (excerpts-- <= 0) return false;
      const excerpt = text.slice(Math.max(0, index - 30), index + 40).replace(/^\w+|\w+$/g, "");
      if (read(excerpt).some((span) => fits(span, excerpt))) return true;
    }
    return false;
  });
}

/** A message's own language, unless it is too short to show one. */
function languageFor(evidence: Evidence, language = "en"): string {
  const own = languageIn(evidence);
  return own === "en" ? language : own;
}
