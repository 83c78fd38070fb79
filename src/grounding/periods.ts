import { addDays, isoDate, partsOf, wallClock } from "../extract/dates/calendar.js";
import { inPlainEnglish } from "../extract/dates/plain-english.js";
import type { DateSpan } from "../extract/dates.js";
import { LONGEST_PROSE, languageIn } from "./number.js";
import { traceSpan } from "./said-dates.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import type { Evidence } from "./sources.js";

export interface Period {
  from: string;
  to: string;
}

const QUARTER = "(?:quarter|quartal|trimestre|квартал|तिमाही)";
const NUMBERED_QUARTER = new RegExp(
  String.raw`(?:\b(\d{4}) ?-?)?(?:\b[QT]([1-4])\b|\b([1-4])(?:th|\.)? ${QUARTER}\S*)(?:(?: of| de)?[ /-](\d{4})\b)?`,
  "gi",
);
const NEAR_QUARTER = new RegExp(`(last|previous|this|next) ${QUARTER}|${QUARTER} (last|next)`, "gi");
const YEAR = /(?<![\w#/.-])(?:19|20)\d\d(?![\w/-]|\.\d)/g;

/** The source of a week, month, quarter or year that fits. */
export function tracePeriod(scope: Scope, fits: (period: Period) => boolean): Traced {
  const own = visitorsOwn(scope);
  const today = wallClock(scope.context.now, scope.context.timeZone).date;
  return (
    traceSpan(own, undefined, (span) => periodsOf(span).some(fits)) ??
    firstSource(own.evidence, (one) => longPeriodsIn(englishOf(one), today).some(fits))
  );
}

/** The date parser gives a weekend as its Saturday. A stay may run from the Friday to the Monday. */
function periodsOf({ period, dates, text }: DateSpan): Period[] {
  if (period) return [period];
  return /weekend/i.test(text) ? dates.map((day) => ({ from: addDays(day, -1), to: addDays(day, 2) })) : [];
}

/** The start of a message, with its words for dates and numbers in English. */
export function englishOf(evidence: Evidence): string {
  const read = (): string => inPlainEnglish(evidence.text.slice(0, LONGEST_PROSE), languageIn(evidence)).text;
  return evidence.remember("english", read, evidence.language);
}

/** Quarters and years, which the date parser does not read. */
function longPeriodsIn(text: string, today: string): Period[] {
  const [year, month] = partsOf(today);
  const current = Math.ceil(month / 3);
  const quarter = (inYear: number, number: number): Period[] => months(inYear, 3 * number - 2, 3);
  const numbered = Array.from(text.matchAll(NUMBERED_QUARTER), ([, before, short, long, after]) => {
    const number = Number(short ?? long);
    // With no year, it is this year's, or the latest one that has ended.
    const years = before || after ? [Number(before ?? after)] : [year, number >= current ? year - 1 : year];
    return years.flatMap((one) => quarter(one, number));
  });
  const near = Array.from(text.matchAll(NEAR_QUARTER), ([words]) =>
    quarter(year, current + (/next/i.test(words) ? 1 : /this/i.test(words) ? 0 : -1)),
  );
  const years = numbered.length > 0 ? [] : Array.from(text.matchAll(YEAR), ([said]) => months(Number(said), 1, 12));
  return [...numbered, ...near, ...years].flat();
}

function months(year: number, first: number, count: number): Period[] {
  const [from, next] = [isoDate(year, first, 1), isoDate(year, first + count, 1)];
  return from && next ? [{ from, to: addDays(next, -1) }] : [];
}
