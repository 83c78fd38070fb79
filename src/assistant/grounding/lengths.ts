import { spellOut } from "../../search/words.js";
import { numbersIn } from "./number.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import type { Evidence } from "./sources.js";

export const DAY = 1440;

const UNITS: [RegExp, number][] = [
  [/^[ -]?(?:min|хвилин|मिनट)/iu, 1],
  [/^[ -]?(?:hour|hrs?\b|stunde|hora|heure|годин|घंट)/iu, 60],
  [/^[ -]?(?:day|night|tag|nacht|nächte|d[ií]a|noche|noite|jour|nuit|ден|дні|ноч|ніч|दिन|रात)/iu, DAY],
  [/^[ -]?(?:week|woche|semana|semaine|тиж|हफ़?्त|सप्ताह)/iu, 7 * DAY],
];
const COUNTED_IN = new Map<string | undefined, number>([
  ["seconds", 1 / 60],
  ["minutes", 1],
  ["hours", 60],
  ["days", DAY],
  ["nights", DAY],
]);
const MOST_LENGTHS = 5;
const LONGEST = 1000 * DAY;

/** The newest lengths of time that the visitor gave, in minutes. */
export function lengthsSaid(scope: Scope): number[] {
  const lengths = visitorsOwn(scope).evidence.flatMap(lengthsIn);
  return [...new Set(lengths)].filter((minutes) => minutes > 0 && minutes <= LONGEST).slice(0, MOST_LENGTHS);
}

/** "Two weeks" is 14 to a parameter that counts days. */
export function traceLength(value: number, scope: Scope): Traced {
  const about = `${spellOut(scope.name)} ${scope.schema.description ?? ""}`;
  const unit = COUNTED_IN.get(about.match(/\b(seconds|minutes|hours|days|nights)\b/i)?.[1]?.toLowerCase());
  return unit ? firstSource(visitorsOwn(scope).evidence, (one) => lengthsIn(one).includes(value * unit)) : undefined;
}

function lengthsIn(evidence: Evidence): number[] {
  return numbersIn(evidence).flatMap(({ value, end }) => {
    const unit = UNITS.find(([pattern]) => pattern.test(evidence.text.slice(end, end + 10)));
    return unit ? [value * unit[1]] : [];
  });
}
