import type { NumberSpan } from "../extract/numbers.js";
import { isObject } from "../protocol/json.js";
import { numbersIn } from "./number.js";
import { isNamed } from "./parameter.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import type { Evidence } from "./sources.js";

const PAGE = /^(?:page|page (?:number|num|no|index))$/;
const OFFSET = /^(?:offset|skip|start|start (?:at|index))$/;
const SIZE = /^(?:limit|per ?page|page ?(?:size|limit)|max (?:results|items))$/;

/** A read's place in a list: how many rows it asks for, or the page or offset that follows an earlier result. */
export function tracePaging(value: number, scope: Scope): Traced {
  if (!Number.isInteger(value) || value < 1 || scope.context.effect === "write") return undefined;
  if (isNamed(scope, SIZE)) {
    // A visitor who gave a count near this one, and not this one, asked for something else.
    const isNear = (said: NumberSpan): boolean => Math.abs(said.value - value) < value / 10;
    const differs = visitorsOwn(scope).evidence.some((one) => numbersIn(one).some(isNear));
    return differs ? undefined : [{ from: "unchecked" }];
  }
  const isPage = isNamed(scope, PAGE);
  if (!isPage && !isNamed(scope, OFFSET)) return undefined;
  const sizes = (values: Record<string, unknown>): number[] =>
    Object.entries(values).flatMap(([name, size]) => (isNamed({ ...scope, name }, SIZE) ? [Number(size)] : []));
  const defaults = Object.entries(scope.root.properties ?? {}).map(([name, schema]) => [name, schema?.default]);
  const usual = [...sizes(scope.siblings), ...sizes(Object.fromEntries(defaults))];
  return firstSource(scope.evidence, (one) => {
    if (one.source.from !== "tool") return false;
    const before = Number(one.arguments?.[scope.name] ?? (isPage ? 1 : 0));
    const steps = isPage ? [1] : [...usual, ...sizes(one.arguments ?? {}), ...rowsIn(one)];
    return steps.includes(value - before);
  });
}

/** The lengths of the lists at the top of a result. */
function rowsIn(evidence: Evidence): number[] {
  const lengths = (data: unknown, depth: number): number[] => {
    if (Array.isArray(data)) return [data.length];
    return isObject(data) && depth > 0 ? Object.values(data).flatMap((one) => lengths(one, depth - 1)) : [];
  };
  return evidence.remember("rows", () => {
    try {
      return lengths(JSON.parse(evidence.raw), 2);
    } catch {
      return [];
    }
  });
}
