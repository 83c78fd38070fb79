import { addDays, isoDate, isoTime, partsOf, wallClock } from "../extract/dates/calendar.js";
import { DAY } from "../extract/lengths.js";
import { lengthsIn } from "./lengths.js";
import { BOUND, DAY_BOUNDS, ISO, traceMoment } from "./moment.js";
import { isNamed } from "./parameter.js";
import { englishOf, type Period, tracePeriod } from "./periods.js";
import { traceSpan } from "./said-dates.js";
import { firstSource, firstTraced, type Scope, type Traced, visitorsOwn } from "./scope.js";
import type { Evidence } from "./sources.js";

/** How far a date or time may have been moved. */
interface Step {
  minutes: number;
  months: number;
  evidence: Evidence;
}

/** "2 more nights" and "the next day". With no count, it is one. */
const LENGTH = /(?:\b(\d{1,3}) (?:\p{L}+ )?)?\b(hour|day|night|week|month)s?\b/giu;
/** The day before or after, in one word. */
const DAY_BESIDE = /lendemain|veille|folgetag|vortag|v[íé]spera/gi;
const MINUTES: Record<string, number> = { hour: 60, day: DAY, night: DAY, week: 7 * DAY };
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const MOST_STEPS = 5;
const LONGEST_TO_PICK_FROM = 31;

/** A date or time that follows from what was said: a day of "next week", the ends of "Q3", "a day later" than a result's. */
export function traceDerivedMoment(value: string, scope: Scope): Traced {
  // A date of birth proves who is asking, so a day near it is a guess.
  if (isNamed(scope, /birth|\bdob\b/)) return undefined;
  if (/^\d{4}-\d\d$/.test(value)) return traceMonth(value, scope);
  const [, date, time] = value.match(ISO) ?? [];
  if (date ? Number.isNaN(Date.parse(date)) : !time) return undefined;
  const isWholeDay = date !== undefined && (time === undefined || DAY_BOUNDS.includes(time));
  return (
    (isWholeDay ? (traceInPeriod(date, scope) ?? traceWeekday(date, scope)) : undefined) ??
    traceMoved(value, date, time, scope)
  );
}

function traceMonth(month: string, scope: Scope): Traced {
  return traceSpan(scope, undefined, ({ dates, period }) =>
    period
      ? [period.from, period.to].every((end) => end.startsWith(month))
      : dates.some((day) => day.startsWith(month)),
  );
}

function traceInPeriod(date: string, scope: Scope): Traced {
  const isBound = isNamed(scope, BOUND);
  const fits = ({ from, to }: Period): boolean =>
    // Some APIs end a range on the day after its last.
    (isBound && [from, to, addDays(to, 1)].includes(date)) ||
    (from <= date && date <= to && to < addDays(from, LONGEST_TO_PICK_FROM));
  // "Since 20 December" runs until today.
  const isOpenEnd = isBound && date === wallClock(scope.context.now, scope.context.timeZone).date;
  return tracePeriod(scope, fits) ?? (isOpenEnd ? traceSpan(visitorsOwn(scope), undefined, () => true) : undefined);
}

/** "Thursday instead" means one within a week of a result's date, however far off that is. */
function traceWeekday(date: string, scope: Scope): Traced {
  const weekday = WEEKDAYS[new Date(date).getUTCDay()] ?? "";
  const named = firstSource(visitorsOwn(scope).evidence, (one) => englishOf(one).toLowerCase().includes(weekday));
  if (!named) return undefined;
  const near = Array.from({ length: 15 }, (_, i) => addDays(date, i - 7));
  const found = firstSource(
    scope.evidence,
    ({ source, text }) => source.from === "tool" && near.some((day) => text.includes(day)),
  );
  return found && [...found, ...named];
}

/**
 * One message gives the step, and another the date that it starts from. Either direction passes: "move it back a day"
 * is said for both.
 */
function traceMoved(value: string, date: string | undefined, time: string | undefined, scope: Scope): Traced {
  return firstTraced(stepsSaid(scope), (step) =>
    firstTraced([-1, 1], (sign) => {
      const start = moved(value, date, time, sign * step.minutes, sign * step.months);
      if (!start) return undefined;
      const evidence = scope.evidence.filter((one) => one !== step.evidence);
      const traced =
        firstSource(evidence, (one) => one.arguments?.[scope.name] === start) ??
        traceMoment(start, { ...scope, name: "", evidence });
      return traced && [...traced, step.evidence.source];
    }),
  );
}

function moved(value: string, date = "", time = "", minutes = 0, months = 0): string | undefined {
  if (minutes % DAY === 0) {
    if (!date) return undefined;
    const [year, month, day] = partsOf(addDays(date, minutes / DAY));
    const start = isoDate(year, month + months, day);
    return start && value.replace(date, start);
  }
  const total = Number(time.slice(0, 2)) * 60 + Number(time.slice(3)) + minutes;
  return time && total >= 0 && total < DAY
    ? value.replace(time, isoTime(Math.floor(total / 60), total % 60))
    : undefined;
}

/** The newest lengths of time that the visitor gave, each once. */
function stepsSaid(scope: Scope): Step[] {
  const steps = new Map<string, Step>();
  for (const evidence of visitorsOwn(scope).evidence) {
    const worded = Array.from(
      englishOf(evidence).replace(DAY_BESIDE, "day").matchAll(LENGTH),
      ([, count = "1", unit = ""]) => {
        const minutes = MINUTES[unit.toLowerCase()];
        return { minutes: Number(count) * (minutes ?? 0), months: minutes ? 0 : Number(count) };
      },
    );
    const counted = lengthsIn(evidence).map((minutes) => ({ minutes, months: 0 }));
    for (const step of [...worded, ...counted]) {
      const key = `${step.minutes} ${step.months}`;
      if (!steps.has(key) && Math.abs(step.minutes) <= 366 * DAY) steps.set(key, { ...step, evidence });
      if (steps.size >= MOST_STEPS) return [...steps.values()];
    }
  }
  return [...steps.values()];
}

/** A date that an API takes apart, or a count of days: `quarter: 3` after "Q3", `nights: 3` after "12 to 15 March". */
export function traceCalendarNumber(value: number, scope: Scope): Traced {
  if (isNamed(scope, /\byear$/)) {
    const inYear = (date: string): boolean => partsOf(date)[0] === value;
    return (
      tracePeriod(scope, ({ from }) => inYear(from)) ??
      traceSpan(visitorsOwn(scope), undefined, ({ dates }) => dates.some(inYear))
    );
  }
  if (isNamed(scope, /\bquarter$/))
    return tracePeriod(scope, ({ from, to }) => partsOf(from)[1] === 3 * value - 2 && partsOf(to)[1] === 3 * value);
  if (!isNamed(scope, /\b(?:nights|days)\b/) || !Number.isInteger(value) || value < 1 || value > 366) return undefined;
  const seen = new Set<string>();
  return traceSpan(visitorsOwn(scope), undefined, ({ dates }) => {
    const found = dates.some((date) => seen.has(addDays(date, value)) || seen.has(addDays(date, -value)));
    for (const date of dates) seen.add(date);
    return found;
  });
}
