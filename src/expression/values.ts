import { readApiTime } from "../extract/api-time.js";
import type { Json } from "../protocol/json.js";
import { tick } from "./time-limit.js";

/** The most characters in a text, and elements in a list, that a function takes or an operator makes. */
export const MAX_SIZE = 100_000;

const NUMBER = /^-?\d{1,64}(?:\.\d{1,64})?$/;
const LONG_INTEGER = /^-?\d{16,}$/;
const MAX_DEPTH = 64;
const MAX_KEYS = 10_000;

/** The number that a value is. Many APIs send amounts as text, so `"19.99"` is one. A long id stays exact. */
export function numberIn(value: unknown): number | bigint | undefined {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value !== "string" || !NUMBER.test(value)) return undefined;
  return LONG_INTEGER.test(value) ? BigInt(value) : Number(value);
}

export function toNumber(value: unknown): number {
  const number = numberIn(value);
  if (number === undefined) throw new Error(`A number is needed, but this is ${kindOf(value)}.`);
  if (Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER) return Number(number);
  throw new Error("A number is too large to calculate with.");
}

/** A whole result becomes CEL's `int`, so that it can be an index. */
export function fromNumber(number: number): number | bigint {
  return Number.isInteger(toNumber(number)) ? BigInt(number) : number;
}

/** Unix milliseconds, for a timestamp or for a time as APIs write it. */
export function timeIn(value: unknown): number | undefined {
  if (value instanceof Date) return value.getTime();
  return typeof value === "object" ? undefined : readApiTime(String(value).slice(0, 64))?.time;
}

export function toTime(value: unknown): number {
  const time = timeIn(value);
  if (time === undefined) throw new Error(`A time is needed, but this is ${kindOf(value)}.`);
  return time;
}

export function toList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new Error(`A list is needed, but this is ${kindOf(value)}.`);
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function checkSize(size: number, limit = MAX_SIZE): void {
  if (size > limit) throw new Error(`A text or a list is too long here: the limit is ${limit}.`);
}

/** Why data is unfit for expressions. The library lists a map's keys before each function call, and cannot be stopped in that. */
export function inputProblem(data: unknown): string | undefined {
  if (typeof data !== "object" || data === null) return undefined;
  const inner = Array.isArray(data) ? data : Object.values(data);
  if (inner !== data && inner.length > MAX_KEYS)
    return `It holds a map of over ${MAX_KEYS} keys, which is too many for a rule.`;
  for (const value of inner) {
    const problem = inputProblem(value);
    if (problem) return problem;
  }
  return undefined;
}

/** For errors, which must not repeat what a lookup fetched. */
export function kindOf(value: unknown): string {
  if (value === null) return "null";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "true or false";
  if (typeof value !== "object") return "a number";
  if (Array.isArray(value)) return "a list";
  return isMap(value) ? "a map" : value instanceof Date ? "a time" : "a duration";
}

/** A result as JSON. A long integer becomes its digits, a time ISO 8601, and a duration seconds such as `90s`. */
export function toJson(result: unknown): Json {
  let size = 0;
  const convert = (value: unknown, depth: number): Json => {
    size += typeof value === "string" ? value.length : 1;
    checkSize(size);
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error("The result is not a real number.");
    if (typeof value !== "object" || value === null) return value as Json;
    if (depth > MAX_DEPTH) throw new Error(`The result is nested more than ${MAX_DEPTH} deep.`);
    tick();
    if (Array.isArray(value)) return value.map((element) => convert(element, depth + 1));
    if (!isMap(value)) return value instanceof Date ? value.toISOString() : String(value);
    return Object.fromEntries(Object.keys(value).map((key) => [key, convert(value[key], depth + 1)]));
  };
  return convert(result, 0);
}
