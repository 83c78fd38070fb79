import { createRequire } from "node:module";
import type { Environment } from "@marcbachmann/cel-js";
import { tryPattern } from "../extract/pattern.js";
import {
  type Arithmetic,
  add,
  calculate,
  compare,
  concatenate,
  hasField,
  isEqual,
  isIn,
  toText,
  withoutBinaryError,
} from "./operators.js";
import { isOutOfTime, stoppable, tick } from "./time-limit.js";
import { partOfTime } from "./time-parts.js";
import { checkSize, fromNumber, numberIn, timeIn, toList, toNumber, toTime } from "./values.js";

type Library = typeof import("@marcbachmann/cel-js");

const HOUR_MS = 3_600_000;

/**
 * Our functions, by their CEL signatures. `rewrite` sends a call of `NAME` to `_NAME` when that is here. Those in
 * capitals stand for operators and limits, and an owner cannot call them.
 */
export const OWN_FUNCTIONS: Record<string, (...operands: never[]) => unknown> = {
  "_sum(dyn): dyn": sum,
  "_min(dyn): dyn": (list: unknown) => extreme(toList(list), -1),
  "_min(dyn, dyn): dyn": (...pair: unknown[]) => extreme(pair, -1),
  "_max(dyn): dyn": (list: unknown) => extreme(toList(list), 1),
  "_max(dyn, dyn): dyn": (...pair: unknown[]) => extreme(pair, 1),
  "_round(dyn): dyn": (value: unknown) => round(value, 0),
  "_round(dyn, dyn): dyn": round,
  "_floor(dyn): dyn": (value: unknown) => fromNumber(Math.floor(settled(toNumber(value)))),
  "_ceil(dyn): dyn": (value: unknown) => fromNumber(Math.ceil(settled(toNumber(value)))),
  "_int(dyn): dyn": toInteger,
  "_double(dyn): double": toNumber,
  "_hours_since(dyn, dyn): double": (time: unknown, now: unknown) => (toTime(now) - toTime(time)) / HOUR_MS,
  "_days_since(dyn, dyn): double": (time: unknown, now: unknown) => (toTime(now) - toTime(time)) / (24 * HOUR_MS),
  "_timestamp(dyn): dyn": (time: unknown) => new Date(toTime(time)),
  "_string(dyn): string": toText,
  "_join(dyn): string": (list: unknown) => join(list, ""),
  "_join(dyn, dyn): string": join,
  "_matches(dyn, string): bool": (text: unknown, pattern: string) =>
    stoppable((limitMs) => tryPattern(pattern, toText(text), limitMs)),

  "_CALCULATE(string, dyn, dyn): dyn": (operator: Arithmetic, left: unknown, right: unknown) =>
    calculate(operator, left, right) ?? calculateWithTimes(operator, left, right),
  "_CONCATENATE(dyn, dyn): string": concatenate,
  "_COMPARE(dyn, dyn): double": compare,
  "_EQUAL(dyn, dyn): bool": isEqual,
  "_IN(dyn, dyn): bool": isIn,
  "_HAS(dyn, string): bool": hasField,
  "_PART(string, dyn): dyn": partOfTime,
  "_PART(string, dyn, dyn): dyn": partOfTime,
  "_OUT_OF_TIME(): bool": isOutOfTime,
  "_LIMITED(dyn, double): dyn": (value: unknown, limit: number) => {
    tick();
    if (typeof value === "string") checkSize(value.length, limit);
    return value;
  },
};

let loaded: { library: Library; environment: Environment } | undefined;

/** Loading takes about 30 ms and most tools have no expression, so it waits for the first that has. */
export function cel(): { library: Library; environment: Environment } {
  if (!loaded) {
    const library: Library = createRequire(import.meta.url)("@marcbachmann/cel-js");
    const environment = new library.Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false });
    for (const [signature, handler] of Object.entries(OWN_FUNCTIONS))
      environment.registerFunction(signature, handler, { async: false });
    loaded = { library, environment };
  }
  return loaded;
}

function calculateWithTimes(operator: Arithmetic, left: unknown, right: unknown): unknown {
  const [first, second] = [left, right].map((value) => {
    const time = timeIn(value);
    return time === undefined ? value : new Date(time);
  });
  return cel().environment.evaluate(`first ${operator} second`, { first, second });
}

function sum(list: unknown): number | bigint {
  let total = 0;
  for (const element of toList(list)) {
    tick();
    total = add(total, toNumber(element));
  }
  return fromNumber(total);
}

function extreme(values: unknown[], direction: 1 | -1): unknown {
  if (values.length === 0) throw new Error("An empty list has no min or max.");
  const found = values.reduce((best, value) => (compare(value, best) === direction ? value : best));
  return numberIn(found) ?? found;
}

/** Half away from zero, as a till does. */
function round(value: unknown, digits: unknown): number | bigint {
  const [number, places] = [toNumber(value), toNumber(digits)];
  if (!Number.isInteger(places) || places < 0 || places > 10) throw new Error("round takes 0 to 10 digits.");
  const scale = 10 ** places;
  return fromNumber((Math.sign(number) * Math.round(settled(Math.abs(number) * scale))) / scale);
}

/** A number that is about to be rounded. After `total - total / 30 * 15`, a half can be short in its last digit. */
function settled(number: number): number {
  return Number(withoutBinaryError(number).toFixed(8));
}

/** The library's own reads "" as 0, and refuses "19.00". */
function toInteger(value: unknown): number | bigint {
  const number = value instanceof Date ? Math.floor(value.getTime() / 1000) : numberIn(value);
  return typeof number === "bigint" ? number : fromNumber(Math.trunc(settled(toNumber(number ?? value))));
}

function join(list: unknown, separator: unknown): string {
  checkSize(toList(list).length);
  const [texts, between] = [toList(list).map(toText), toText(separator)];
  checkSize(texts.reduce((length, text) => length + text.length + between.length, 0));
  return texts.join(between);
}
