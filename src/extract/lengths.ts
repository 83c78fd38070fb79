import type { Span } from "./span.js";

/** In minutes, as every length of time here is. */
export const DAY = 1440;

const UNITS: [RegExp, number][] = [
  [/^[ -]?(?:min|хвилин|मिनट)[\p{L}\p{M}]*/iu, 1],
  [/^[ -]?(?:hour|hrs?\b|stunde|hora|heure|годин|घंट)[\p{L}\p{M}]*/iu, 60],
  [/^[ -]?(?:day|night|tag|nacht|nächte|d[ií]a|noche|noite|jour|nuit|ден|дні|ноч|ніч|दिन|रात)[\p{L}\p{M}]*/iu, DAY],
  [/^[ -]?(?:week|woche|semana|semaine|тиж|हफ़?्त|सप्ताह)[\p{L}\p{M}]*/iu, 7 * DAY],
];
const COUNTED_IN = new Map<string | undefined, number>([
  ["seconds", 1 / 60],
  ["minutes", 1],
  ["hours", 60],
  ["days", DAY],
  ["nights", DAY],
]);

/** Those of a text's numbers that count time, each with its unit: "two weeks". */
export function findLengths(text: string, numbers: Span<number>[]): Span<number>[] {
  return numbers.flatMap(({ value, start, end }) =>
    UNITS.flatMap(([pattern, minutes]) => {
      const unit = pattern.exec(text.slice(end, end + 12))?.[0];
      if (!unit) return [];
      return { text: text.slice(start, end + unit.length), value: value * minutes, start, end: end + unit.length };
    }),
  );
}

/** The unit of time that a parameter's wording says it counts in. */
export function unitIn(wording: string): number | undefined {
  return COUNTED_IN.get(wording.match(/\b(seconds|minutes|hours|days|nights)\b/i)?.[1]?.toLowerCase());
}
