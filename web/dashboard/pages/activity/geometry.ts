// A plot is one unit wide for each value, and one unit high.

/** `null` where nothing was measured. */
export type Values = (number | null)[];

const BAR = 0.7;

/** The next round number whose half is round and whole too. */
export function axisTop(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  const tops = [1, 2, 3, 4, 6, 8, 10].map((times) => times * unit);
  return tops.find((top) => top >= highest && top % 2 === 0) ?? highest;
}

export function barsPath(values: Values, bases: number[], top: number): string {
  return values
    .map((value, x) =>
      value ? `M${x + (1 - BAR) / 2} ${1 - (bases[x] ?? 0) / top}h${BAR}v${-value / top}h${-BAR}z` : "",
    )
    .join("");
}

function pointOf(value: number, x: number, top: number): string {
  return `${x + 0.5} ${1 - value / top}`;
}

/** The line breaks at a gap. */
export function linePath(values: Values, top: number): string {
  return values
    .map((value, x) =>
      value === null ? "" : `${typeof values[x - 1] === "number" ? "L" : "M"}${pointOf(value, x, top)}`,
    )
    .join("");
}

/** The values between two gaps, which no line shows. */
export function dotsPath(values: Values, top: number): string {
  const isAlone = (x: number): boolean => (values[x - 1] ?? values[x + 1] ?? null) === null;
  return values.map((value, x) => (value !== null && isAlone(x) ? `M${pointOf(value, x, top)}h0` : "")).join("");
}
