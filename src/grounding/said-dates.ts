import { partsOf, wallClock } from "../extract/dates/calendar.js";
import { type DateSpan, findDates } from "../extract/dates.js";
import { spellOut } from "../search/words.js";
import { LONGEST_PROSE, languageIn, numbersIn } from "./number.js";
import { firstSource, type Scope, type Traced } from "./scope.js";
import { withoutOffers } from "./sources.js";

/** Reading dates costs by the numbers among them, so one search reads this many in each way. */
const MOST_NUMBERS = { user: 300, results: 300 };
/** Parts of long texts are read afresh for each value, so all of a call's values share this many. */
export const MOST_NUMBERS_IN_EXCERPTS = 600;
/** A visitor who pastes a table says what they want before it or after it. */
const ENDS = 160;

/**
 * The source of a date or time that fits. Long results, and messages full of numbers, are read only around `clue`, a
 * pattern for how it would be written.
 */
export function traceSpan(
  { evidence, context, budget }: Scope,
  clue: string | undefined,
  fits: (span: DateSpan, said: string) => boolean,
): Traced {
  const left = { ...MOST_NUMBERS };
  return firstSource(withoutOffers(evidence), (one) => {
    const { text, source, at } = one;
    const { timeZone } = context;
    const now = at === undefined ? context.now : new Date(at);
    const read = (part: string): DateSpan[] => findDates(part, { now, timeZone, language: languageIn(one) });
    const kind = source.from === "user" ? "user" : "results";
    const isProse = kind === "user" || text.length <= LONGEST_PROSE;
    if (isProse && left[kind] > 0 && numbersIn(one).length <= left[kind]) {
      // "In two hours" moves with the clock.
      const { date, time } = wallClock(now, timeZone);
      const spans = one.remember("dates", () => read(text), `${date} ${time} ${context.language}`);
      left[kind] -= Math.max(numbersIn(one).length, spans.length);
      // The parser counts "an hour later" from now, though it may mean later than a booking.
      const isSure = (span: DateSpan): boolean => context.effect !== "write" || !/(?:later|earlier)$/i.test(span.text);
      return spans.some((span) => isSure(span) && fits(span, text));
    }
    if (budget.excerpts <= 0) return false;
    for (const excerpt of excerptsOf(text, clue, kind === "user")) {
      if (read(excerpt).some((span) => fits(span, excerpt))) return true;
      budget.excerpts -= Math.max(excerpt.length / 20, excerpt.match(/\d+/g)?.length ?? 0);
      if (budget.excerpts <= 0) break;
    }
    return false;
  });
}

function* excerptsOf(text: string, clue: string | undefined, withEnds: boolean): Generator<string> {
  // A word that was cut in two could pass for another.
  const between = (start: number, end: number): string =>
    text
      .slice(Math.max(0, start), end)
      .replace(start > 0 ? /^\w+/ : "", "")
      .replace(end < text.length ? /\w+$/ : "", "");
  if (withEnds) yield* [between(0, ENDS), between(text.length - ENDS, text.length)];
  if (clue === undefined) return;
  for (const { index } of text.matchAll(new RegExp(`(?<![\\d:])${clue}`, "gi"))) yield between(index - 30, index + 40);
}

/** Some APIs take a date apart: `month: 2` follows from "15 February". */
export function traceDatePart(value: number, scope: Scope): Traced {
  const part = ["month", "day"].indexOf(spellOut(scope.name).toLowerCase().split(" ").at(-1) ?? "");
  if (part < 0) return undefined;
  const fits = (date: string): boolean => partsOf(date)[part + 1] === value;
  return traceSpan(scope, undefined, ({ dates, period }) =>
    period ? fits(period.from) && fits(period.to) : dates.some(fits),
  );
}
