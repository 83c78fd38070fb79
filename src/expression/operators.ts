// The operators, for JSON from real APIs. CEL's own keep whole and decimal numbers apart, and compare "100" and "20" as text.
import { tick } from "./time-limit.js";
import { checkSize, fromNumber, isMap, kindOf, numberIn, timeIn, toList, toNumber } from "./values.js";

/** A double holds 15 decimal digits exactly. What lies below them is the error of binary fractions. */
const DIGITS = 15;

/** As on paper: `0.1 + 0.2` is 0.3, and `100.1 - 100` is 0.1. */
export function add(left: number, right: number): number {
  const sum = left + right;
  if (Number.isInteger(sum)) return sum;
  const wholeDigits = Math.floor(Math.log10(Math.max(Math.abs(left), Math.abs(right), Math.abs(sum)))) + 1;
  return Number(sum.toFixed(Math.min(Math.max(DIGITS - wholeDigits, 0), 100)));
}

export function withoutBinaryError(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(DIGITS));
}

const ARITHMETIC = {
  "+": add,
  "-": (left, right) => add(left, -right),
  "*": (left, right) => withoutBinaryError(left * right),
  "/": (left, right) => withoutBinaryError(left / divisor(right)),
  "%": (left, right) => add(left, -right * Math.trunc(withoutBinaryError(left / divisor(right)))),
} satisfies Record<string, (left: number, right: number) => number>;

export type Arithmetic = keyof typeof ARITHMETIC;

function divisor(number: number): number {
  if (number === 0) throw new Error("It divides by zero.");
  return number;
}

/** Gives nothing for times and durations. */
export function calculate(operator: Arithmetic, left: unknown, right: unknown): unknown {
  tick();
  if (operator === "+" && isJoined(left, right)) return concatenate(left, right);
  if (isMoment(left) || isMoment(right)) return undefined;
  return fromNumber(ARITHMETIC[operator](toNumber(left), toNumber(right)));
}

/** Timestamps and durations, whose arithmetic is left to the library. */
function isMoment(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isMap(value);
}

/** Two amounts that came as text are added. Two runs of digits could be either, so the owner has to say. */
function isJoined(left: unknown, right: unknown): boolean {
  if (Array.isArray(left)) return true;
  if (typeof left !== "string" || typeof right !== "string") return false;
  if (numberIn(left) === undefined || numberIn(right) === undefined) return true;
  if (`${left}${right}`.includes(".")) return false;
  throw new Error("Both sides of + are digits in text. Use double(a) + double(b) to add, or string(a) + b to join.");
}

export function concatenate(left: unknown, right: unknown): unknown {
  tick();
  if (Array.isArray(left)) {
    checkSize(left.length + toList(right).length);
    return left.concat(right);
  }
  const [first, second] = [toText(left), toText(right)];
  checkSize(first.length + second.length);
  return first + second;
}

export function toText(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "object") throw new Error(`Text is needed, but this is ${kindOf(value)}.`);
  return String(value);
}

/** Below zero when `left` comes first. It orders numbers, times, durations and texts, and throws for any other pair. */
export function compare(left: unknown, right: unknown): number {
  tick();
  const order = <Same>(one: Same, other: Same): number => (one < other ? -1 : one > other ? 1 : 0);
  const [first, second] = [numberIn(left), numberIn(right)];
  if (Number.isNaN(first) || Number.isNaN(second)) throw new Error("A value is not a real number.");
  if (first !== undefined && second !== undefined) return order(first, second);
  const [earlier, later] = [timeIn(left), timeIn(right)];
  if (earlier !== undefined && later !== undefined) return order(earlier, later);
  // An amount or a time that is compared with "" or "unknown" has no verdict.
  const isPlain = [first, second, earlier, later].every((reading) => reading === undefined);
  if (isPlain && kindOf(left) === kindOf(right) && (typeof left === "string" || isMoment(left)))
    return order(left, right);
  throw new Error(`It cannot compare ${kindOf(left)} with ${kindOf(right)} here.`);
}

/** A number equals the same number in text. Two texts are equal when they are the same text, or the same amount. */
export function isEqual(left: unknown, right: unknown): boolean {
  tick();
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((element, index) => isEqual(element, right[index]));
  if (isMap(left) && isMap(right)) {
    const keys = Object.keys(left);
    const isShared = (key: string): boolean => Object.hasOwn(right, key) && isEqual(left[key], right[key]);
    return keys.length === Object.keys(right).length && keys.every(isShared);
  }
  if (left instanceof Date || right instanceof Date) return timeIn(left) === timeIn(right);
  if (isMoment(left) && isMoment(right)) return compare(left, right) === 0;
  // "007" and "7" are two ids.
  if (typeof left === "string" && typeof right === "string" && !left.includes(".") && !right.includes("."))
    return false;
  return numberIn(left) !== undefined && numberIn(right) !== undefined && compare(left, right) === 0;
}

export function isIn(value: unknown, collection: unknown): boolean {
  if (isMap(collection)) return Object.hasOwn(collection, toText(value));
  return toList(collection).some((element) => isEqual(value, element));
}
