import { createRequire } from "node:module";
import type { Chrono, Parser } from "chrono-node";
import { agoOrLater } from "./ago-or-later.js";

/** "The 8th", where what follows shows that it is no floor or row. */
export const DAY_OF_MONTH =
  /\b(?:the )?(\d\d?)(?:st|nd|rd|th)(?: (?:of )?(this|the|next|last) month|(?= ?(?:$|[^\w ]|(?:at|and|or|to|till?|until|through|in|on|for|from|with|if|is|as|i|please|instead|would|will|works)\b)))/i;

const dayOfMonth: Parser = {
  pattern: () => DAY_OF_MONTH,
  // January has every day. The real month is worked out later.
  extract: (context, match) =>
    context
      .createParsingComponents({ day: Number(match[1]) })
      .imply("month", 1)
      .addTag("dayOfMonth"),
};

const parsers = new Map<boolean, Chrono>();

/** chrono's English parser, which reads `03/04` with the day first or the month first. */
export function parserFor(dayFirst: boolean): Chrono {
  const known = parsers.get(dayFirst);
  if (known) return known;
  // Required, because callers are synchronous and most turns never read a date.
  const { GB, casual, ParsingComponents }: typeof import("chrono-node/en") = createRequire(import.meta.url)(
    "chrono-node/en",
  );
  const chrono = (dayFirst ? GB : casual).clone();
  const kept = chrono.parsers.filter((parser) => !/TimeUnit(?:Ago|Later)/.test(parser.constructor.name));
  chrono.parsers = [...kept, agoOrLater(ParsingComponents), dayOfMonth];
  // Each end of a range is read on its own, so that neither is moved to suit the other.
  chrono.refiners = chrono.refiners.filter((refiner) => !refiner.constructor.name.includes("DateRange"));
  parsers.set(dayFirst, chrono);
  return chrono;
}
