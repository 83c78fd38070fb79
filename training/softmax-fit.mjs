// Fits the weights of a softmax by gradient descent (AdaGrad), and writes them where the engine reads them.
import { writeFileSync } from "node:fs";
import { softmax } from "../dist/engine/learned/softmax.js";

/** The same numbers on every run, so that a fit can be repeated. */
export function seededRandom(seed = 1) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

/** Numbers the names of weights, in the order in which they are first seen. */
export function numbering() {
  const numbers = new Map();
  const of = (name) => numbers.get(name) ?? numbers.set(name, numbers.size).get(name);
  return { of, numbers };
}

export function chancesOf(options, weights) {
  return softmax(
    options.map(({ signs, values }) => signs.reduce((sum, sign, at) => sum + weights[sign] * values[at], 0)),
  );
}

/**
 * An example is a list of options: `{ signs, values, isRight }`, where `signs` are the numbers of weights. More than one
 * may be right. `shrink` pulls each weight towards 0, which keeps the fit from learning single examples.
 */
export function fit(examples, size, { passes, rate, shrink }) {
  const weights = new Float64Array(size);
  const squares = new Float64Array(size).fill(0.1);
  const random = seededRandom();
  for (let pass = 0; pass < passes; pass++) {
    const shuffled = examples.map((example) => [random(), example]).sort((a, b) => a[0] - b[0]);
    for (const [, options] of shuffled) {
      const chances = chancesOf(options, weights);
      const right = options.reduce((sum, { isRight }, at) => sum + (isRight ? chances[at] : 0), 1e-12);
      for (const [at, { signs, values, isRight }] of options.entries()) {
        const error = chances[at] - (isRight ? chances[at] / right : 0);
        if (Math.abs(error) < 1e-4) continue;
        for (let i = 0; i < signs.length; i++) {
          const slope = error * values[i];
          squares[signs[i]] += slope * slope;
          weights[signs[i]] -= (rate * slope) / Math.sqrt(squares[signs[i]]);
        }
      }
    }
    for (let sign = 0; sign < size; sign++) weights[sign] /= 1 + (rate * shrink) / Math.sqrt(squares[sign]);
  }
  return weights;
}

/** Writes to the source and to the build, one line for each entry of each table. */
export function save(file, tables) {
  const table = (entries) =>
    Object.entries(entries).map(([name, value]) => `${JSON.stringify(name)}:${JSON.stringify(value)}`);
  const text = Object.entries(tables).map(([name, entries]) => `"${name}":{\n${table(entries).sort().join(",\n")}\n}`);
  for (const root of ["src", "dist"])
    writeFileSync(new URL(`../${root}/engine/learned/${file}`, import.meta.url), `{${text.join(",\n")}}\n`);
}

export const percent = (part, whole) => `${((100 * part) / Math.max(1, whole)).toFixed(1)}%`;
