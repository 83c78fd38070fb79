import type { ParsedComponents } from "chrono-node";
import { wallClock } from "./dates/calendar.js";
import { DAY_OF_MONTH, parserFor } from "./dates/parser.js";
import { inPlainEnglish } from "./dates/plain-english.js";
import { type Days, readDayOfMonth, readDays, readTimes } from "./dates/readings.js";
import { shifted } from "./dates/shift.js";
import type { Span } from "./span.js";

/** On the visitor's calendar and clock: `YYYY-MM-DD` and `HH:MM`. */
export interface Moment {
  date?: string;
  time?: string;
}

export interface DateSpan extends Span<Moment> {
  /** Every day and time that the words may mean, `value` first. */
  dates: string[];
  times: string[];
  /** No reading is clearly the one meant: `03/04`, "at 5", "next Friday" said on a Monday. */
  ambiguous: boolean;
  /** It depends on when it was said: "tomorrow", or a date without a year. */
  relative: boolean;
  /** "Next week" and "in March" name no day, only these bounds. */
  period?: Days["period"];
}

export interface DateContext {
  now?: Date;
  /** UTC when left out. */
  timeZone?: string;
  language?: string;
}

/** chrono's time grows faster than its text, so it reads a piece at a time, cut at a sentence's end where there is one. */
const PIECE = /[\s\S]{1,400}$|[\s\S]{100,400}(?:\n|\p{L}{4}[.!?।] )|[\s\S]{100,400}\s|[\s\S]{400}/gu;
/** A text with more is a table or a prank, and the rest of it is not read. */
const MOST_DATES = 200;
/** Words that chrono takes for a date, and that seldom are one; and lengths of time, which are not points in it. */
const NO_DATE =
  /^(?:(?:on )?(?:sat|sun|mon|wed|may|mar|march|weekday)|for .*|(?:the|an?|this|last|next|past) (?:second|minute|hour|day))$/;

/** Dates and times in any of the seven languages, in order. Both ends of "March 3 to 5" share one stretch of text. */
export function findDates(text: string, { now = new Date(), timeZone, language = "en" }: DateContext = {}): DateSpan[] {
  const { date: today, time } = wallClock(now, timeZone);
  // chrono reckons in the machine's zone, so it is given the visitor's wall clock as a local time.
  const reference = new Date(`${today}T${time}`);
  const chrono = parserFor(!/^en(?:-US)?$/i.test(language));
  const found: DateSpan[] = [];
  for (const { 0: piece, index: offset } of text.matchAll(PIECE)) {
    if (found.length >= MOST_DATES) break;
    const english = inPlainEnglish(piece, language);
    for (const { index, text: phrase, start: first, end: last } of chrono.parse(english.text, reference)) {
      if (NO_DATE.test(phrase)) continue;
      const end = offset + (english.ends[index + phrase.length - 1] ?? 0);
      const from = (position: number): number => offset + (english.starts[position] ?? 0);
      for (const parsed of last ? [first, last] : [first]) {
        const named = found.at(-1)?.value.date;
        const days = daysOf(parsed, phrase, text.slice(from(index), end), today, named);
        const { dates, ambiguous = false, period, lead } = shifted(days, english.text.slice(0, index));
        const start = from(index - lead);
        const times = readTimes(parsed, phrase);
        if (dates.length + times.length === 0 && !period) continue;
        const relative = (dates.length > 0 || period !== undefined) && !/\d{4}|\d([/.-])\d\d?\1\d\d/.test(phrase);
        const value = { date: dates[0], time: times[0] };
        found.push({
          text: text.slice(start, end),
          start,
          end,
          value,
          dates,
          times,
          ambiguous: ambiguous || times.length > 1,
          relative,
          period,
        });
      }
    }
  }
  return found;
}

function daysOf(parsed: ParsedComponents, phrase: string, said: string, today: string, named?: string): Days {
  const [, day, which] = (parsed.tags().has("dayOfMonth") && phrase.match(DAY_OF_MONTH)) || [];
  return day
    ? readDayOfMonth(Number(day), which, which ? today : (named ?? today))
    : readDays(parsed, phrase, said, today);
}
