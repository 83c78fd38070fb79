import { numbersIn } from "./number.js";
import { type Scope, visitorsOwn } from "./scope.js";

export const DAY = 1440;

const UNITS: [RegExp, number][] = [
  [/^[ -]?(?:min|хвилин|मिनट)/iu, 1],
  [/^[ -]?(?:hour|hrs?\b|stunde|hora|heure|годин|घंट)/iu, 60],
  [/^[ -]?(?:day|night|tag|nacht|nächte|d[ií]a|noche|noite|jour|nuit|ден|дні|ноч|ніч|दिन|रात)/iu, DAY],
  [/^[ -]?(?:week|woche|semana|semaine|тиж|हफ़?्त|सप्ताह)/iu, 7 * DAY],
];
const MOST_LENGTHS = 5;
const LONGEST = 1000 * DAY;

/** The newest lengths of time that the visitor gave, in minutes. */
export function lengthsSaid(scope: Scope): number[] {
  const lengths = visitorsOwn(scope).evidence.flatMap((one) =>
    numbersIn(one).flatMap(({ value, end }) => {
      const unit = UNITS.find(([pattern]) => pattern.test(one.text.slice(end, end + 10)));
      return unit ? [value * unit[1]] : [];
    }),
  );
  return [...new Set(lengths)].filter((minutes) => minutes > 0 && minutes <= LONGEST).slice(0, MOST_LENGTHS);
}
