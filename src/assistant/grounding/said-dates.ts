import { partsOf, wallClock } from "../../extract/dates/calendar.js";
import { type DateSpan, findDates } from "../../extract/dates.js";
import { spellOut } from "../../search/words.js";
import { LONGEST_PROSE, languageIn } from "./number.js";
import { firstSource, type Scope, type Traced } from "./scope.js";
import { withoutOffers } from "./sources.js";

/** How many places in long results are read for one value. */
const MOST_EXCERPTS = 100;

/** The source of a date or time that fits. Long results are read only around `clue`, a pattern for how it would be written. */
export function traceSpan(
  { evidence, context }: Scope,
  clue: string | undefined,
  fits: (span: DateSpan, said: string) => boolean,
): Traced {
  let excerpts = MOST_EXCERPTS;
  return firstSource(withoutOffers(evidence), (one) => {
    const { text, source, at } = one;
    const { timeZone } = context;
    const now = at === undefined ? context.now : new Date(at);
    const read = (part: string): DateSpan[] => findDates(part, { now, timeZone, language: languageIn(one) });
    if (source.from === "user" || text.length <= LONGEST_PROSE) {
      // "In two hours" moves with the clock.
      const { date, time } = wallClock(now, timeZone);
      return one
        .remember("dates", () => read(text), `${date} ${time} ${context.language}`)
        .some((span) => fits(span, text));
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

/** Some APIs take a date apart: `month: 2` follows from "15 February". */
export function traceDatePart(value: number, scope: Scope): Traced {
  const part = ["month", "day"].indexOf(spellOut(scope.name).toLowerCase().split(" ").at(-1) ?? "");
  if (part < 0) return undefined;
  const fits = (date: string): boolean => partsOf(date)[part + 1] === value;
  return traceSpan(scope, undefined, ({ dates, period }) =>
    period ? fits(period.from) && fits(period.to) : dates.some(fits),
  );
}
