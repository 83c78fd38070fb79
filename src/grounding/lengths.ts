import { DAY, findLengths, unitIn } from "../extract/lengths.js";
import { spellOut } from "../search/words.js";
import { numbersIn } from "./number.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import type { Evidence } from "./sources.js";

const MOST_LENGTHS = 5;
const LONGEST = 1000 * DAY;

/** The newest lengths of time that the visitor gave, in minutes. */
export function lengthsSaid(scope: Scope): number[] {
  const lengths = visitorsOwn(scope).evidence.flatMap(lengthsIn);
  return [...new Set(lengths)].filter((minutes) => minutes > 0 && minutes <= LONGEST).slice(0, MOST_LENGTHS);
}

/** "Two weeks" is 14 to a parameter that counts days. */
export function traceLength(value: number, scope: Scope): Traced {
  const unit = unitIn(`${spellOut(scope.name)} ${scope.schema.description ?? ""}`);
  return unit ? firstSource(visitorsOwn(scope).evidence, (one) => lengthsIn(one).includes(value * unit)) : undefined;
}

export function lengthsIn(evidence: Evidence): number[] {
  return findLengths(evidence.text, numbersIn(evidence)).map(({ value }) => value);
}
