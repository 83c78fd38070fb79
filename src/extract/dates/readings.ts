import type { ParsedComponents } from "chrono-node";
import { addDays, isoDate, isoTime, partsOf } from "./calendar.js";

/** The days that a phrase may mean, likeliest first. */
export interface Days {
  dates: string[];
  /** No reading is clearly the one meant. */
  ambiguous?: boolean;
  /** Set in place of `dates` for "next week" or "in March". */
  period?: { from: string; to: string };
}

const NUMERIC = /(?<![\d/.-])(\d\d?)([/.-])(\d\d?)(?:\2(\d{4}|\d\d))?(?![\d:])/;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

const defined = (dates: (string | undefined)[]): string[] => [...new Set(dates.filter((date) => date !== undefined))];
const weekdayOf = (date: string): number => new Date(date).getUTCDay();
const mondayOf = (date: string): string => addDays(date, -((weekdayOf(date) + 6) % 7));

/** `phrase` is the English that chrono read, and `said` the visitor's own words. */
export function readDays(parsed: ParsedComponents, phrase: string, said: string, today: string): Days {
  const [year = 0, month = 0, day = 0] = (["year", "month", "day"] as const).map((part) => parsed.get(part) ?? 0);
  const date = isoDate(year, month, day);
  if (!date) return { dates: [] };
  const hasDay = parsed.isCertain("day");
  if (!hasDay && parsed.isCertain("weekday")) return readWeekday(weekdayOf(date), phrase, today);
  if (/(?:this|next|last|past) week|weekend/i.test(phrase) && !/day\b/i.test(phrase)) {
    return { dates: [], period: { from: mondayOf(date), to: addDays(mondayOf(date), 6) } };
  }
  if (/^(?:right )?now$/i.test(phrase)) return { dates: [], period: { from: today, to: today } };
  if (!hasDay || /^(?:this|next|last|past) (?:month|year)$/i.test(phrase)) {
    if (/year/i.test(phrase)) return { dates: [], period: { from: `${year}-01-01`, to: `${year}-12-31` } };
    if (!parsed.isCertain("month")) return { dates: /tonight|this/i.test(phrase) ? [today] : [] };
    return {
      dates: [],
      period: { from: `${date.slice(0, 8)}01`, to: addDays(isoDate(year, month + 1, 1) ?? date, -1) },
    };
  }
  // Hindi has one word for yesterday and tomorrow, and one for the days beyond them.
  const mirrored = said.includes("परसों") ? -2 : /(?<![\p{L}\p{M}])कल(?![\p{L}\p{M}])/u.test(said) ? -1 : 0;
  if (mirrored) return { dates: [date, addDays(today, mirrored)], ambiguous: true };
  // Beside a month's name, "10-12" is two days.
  const numeric = MONTH.test(phrase) ? null : phrase.match(NUMERIC);
  const swaps = numeric !== null && numeric[2] !== "." && day <= 12 && day !== month;
  const inYears = (m: number, d: number): (string | undefined)[] =>
    parsed.isCertain("year") ? [isoDate(year, m, d)] : nearestYears(m, d, today);
  return { dates: defined([...inYears(month, day), ...(swaps ? inYears(day, month) : [])]), ambiguous: swaps };
}

/** A date without a year is the coming one, unless it passed within three months. After nine, it is only that. */
function nearestYears(month: number, day: number, today: string): (string | undefined)[] {
  const [year] = partsOf(today);
  const dates = defined([year - 1, year, year + 1].map((one) => isoDate(one, month, day)));
  const past = dates.findLast((date) => date < today && date >= addDays(today, -275));
  const coming = dates.find((date) => date >= today);
  return past && past >= addDays(today, -92) ? [past, coming] : [coming, past];
}

function readWeekday(weekday: number, phrase: string, today: string): Days {
  const thisWeek = addDays(mondayOf(today), (weekday + 6) % 7);
  const coming = thisWeek > today ? thisWeek : addDays(thisWeek, 7);
  const past = thisWeek < today ? thisWeek : addDays(thisWeek, -7);
  const inWeek = /week/i.test(phrase);
  if (/next/i.test(phrase)) {
    // In a week that starts on Sunday, next week's Sunday is the coming one.
    const dates = defined([addDays(thisWeek, 7), inWeek && weekday !== 0 ? undefined : coming]);
    return { dates, ambiguous: dates.length > 1 };
  }
  if (/last|past/i.test(phrase)) {
    const dates = defined([inWeek ? undefined : past, addDays(thisWeek, -7)]);
    return { dates, ambiguous: dates.length > 1 };
  }
  if (/this/i.test(phrase))
    return { dates: defined(inWeek || thisWeek === today ? [thisWeek, coming] : [coming, thisWeek]) };
  return thisWeek === today ? { dates: [today, coming, past], ambiguous: true } : { dates: [coming, past] };
}

/** "The 8th": in the month named before it, or else the next such day. */
export function readDayOfMonth(day: number, which: string | undefined, from: string): Days {
  const [year, month, today] = partsOf(from);
  const stated = { this: [0], the: [0], next: [1], last: [-1] }[which?.toLowerCase() ?? ""];
  const offsets = stated ?? (day >= today ? [0, -1] : [1, 0]);
  return { dates: defined(offsets.map((offset) => isoDate(year, month + offset, day))), ambiguous: !stated };
}

/** "At 5" is 17:00 or 05:00, the waking hour first. */
export function readTimes(parsed: ParsedComponents, phrase: string): string[] {
  if (
    /^(?:right )?now$/i.test(phrase) ||
    !(parsed.isCertain("hour") || /noon|midnight/i.test(phrase.replace(/afternoon/i, "")))
  )
    return [];
  const hour = parsed.get("hour") ?? 0;
  const open =
    !parsed.isCertain("meridiem") && hour >= 1 && hour <= 11 && !/(?<![\d/.-])0\d:|\dT\d|hour|minute/.test(phrase);
  const hours = !open ? [hour] : hour < 7 ? [hour + 12, hour] : [hour, hour + 12];
  return hours.map((one) => isoTime(one, parsed.get("minute") ?? 0));
}
