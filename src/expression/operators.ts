// The operators, for JSON from real APIs. CEL's own keep whole and decimal numbers apart, and compare "100" and "20" as text.
import { tick } from "./time-limit.js";
import { checkSize, fromNumber, isMap, kindOf, numberIn, timeIn, toList, toNumber } from "./values.js";

/** A double holds 15 decimal digits exactly. What lies below them is the error of binary fractions. */
const DIGITS = 15;
/** Texts whose order is that of their characters: words, a time of day such as `09:30`, and a month such as `2030-04`. */
const SORTABLE = [/^\D+$/, /^\d\d:\d\d(?::\d\d)?$/, /^\d{4}-\d\d$/];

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

/** `0.3 / 0.1` is 3. A quotient that does not end keeps all its digits, so that `10 / 3 * 3` is 10 again. */
function divide(left: number, right: number): number {
  if (right === 0) throw new Error("It divides by zero.");
  const tidy = withoutBinaryError(left / right);
  return tidy === Number(tidy.toPrecision(DIGITS - 3)) ? tidy : left / right;
}

const ARITHMETIC = {
  "+": add,
  "-": (left, right) => add(left, -right),
  "*": (left, right) => withoutBinaryError(left * right),
  "/": divide,
  "%": (left, right) => add(left, -right * Math.trunc(divide(left, right))),
} satisfies Record<string, (left: number, right: number) => number>;

export type Arithmetic = keyof typeof ARITHMETIC;

/** Gives nothing for times and durations. */
export function calculate(operator: Arithmetic, left: unknown, right: unknown): unknown {
  tick();
  if (operator === "+" && isJoined(left, right)) return concatenate(left, right);
  if (isMoment(left) || isMoment(right) || (isDate(left) && isDate(right))) return undefined;
  return fromNumber(ARITHMETIC[operator](toNumber(left), toNumber(right)));
}

/** Timestamps and durations, whose arithmetic is left to the library. */
function isMoment(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isMap(value);
}

function isDate(value: unknown): boolean {
  return numberIn(value) === undefined && timeIn(value) !== undefined;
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
  if (first !== undefined && second !== undefined) return order(first, second);
  const [earlier, later] = [timeIn(left), timeIn(right)];
  if (earlier !== undefined && later !== undefined) return order(earlier, later);
  if (kindOf(left) === "a duration" && kindOf(right) === "a duration") return order(left, right);
  if (typeof left !== "string" || typeof right !== "string") throw cannotCompare(left, right);
  if (SORTABLE.some((shape) => shape.test(left) && shape.test(right))) return order(left, right);
  // By its characters, "1.200,00" would be less than "200,00".
  throw new Error("It cannot compare these texts. A number is written like 1200.50, and a date like 2030-04-30.");
}

function cannotCompare(left: unknown, right: unknown): Error {
  return new Error(`It cannot compare ${kindOf(left)} with ${kindOf(right)} here.`);
}

/** `==`. It has no verdict for values that could never be equal, or `final != true` would hold for `"true"` and `1`. */
export function isEqual(left: unknown, right: unknown): boolean {
  if (!canBeEqual(left, right)) throw cannotCompare(left, right);
  return isSame(left, right);
}

function canBeEqual(left: unknown, right: unknown): boolean {
  const isSingle = (value: unknown): boolean =>
    value instanceof Date || (typeof value !== "object" && typeof value !== "boolean");
  return left === null || right === null || (isSingle(left) && isSingle(right)) || kindOf(left) === kindOf(right);
}

/** A number is the same in text. Two texts are the same when they are one text, or one amount. */
function isSame(left: unknown, right: unknown): boolean {
  tick();
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((element, index) => isSame(element, right[index]));
  if (isMap(left) && isMap(right)) {
    const keys = Object.keys(left);
    const isShared = (key: string): boolean => Object.hasOwn(right, key) && isSame(left[key], right[key]);
    return keys.length === Object.keys(right).length && keys.every(isShared);
  }
  if (left instanceof Date || right instanceof Date) return timeIn(left) === timeIn(right);
  if (isMoment(left) && isMoment(right)) return compare(left, right) === 0;
  // "007" and "7" are two ids.
  if (typeof left === "string" && typeof right === "string" && !left.includes(".") && !right.includes("."))
    return false;
  return numberIn(left) !== undefined && numberIn(right) !== undefined && compare(left, right) === 0;
}

/** `in`. Like `==`, it has no verdict for a list in which nothing could be the value. */
export function isIn(value: unknown, collection: unknown): boolean {
  if (isMap(collection)) return Object.hasOwn(collection, toText(value));
  const elements = toList(collection);
  if (elements.some((element) => isSame(value, element))) return true;
  if (elements.length === 0 || elements.some((element) => canBeEqual(value, element))) return false;
  throw cannotCompare(value, elements[0]);
}

/** `has`. APIs send `null` or `[]` for an empty map. Any other value is not what the owner took it for. */
export function hasField(value: unknown, key: string): boolean {
  if (isMap(value)) return Object.hasOwn(value, key);
  if (value === null || (Array.isArray(value) && value.length === 0)) return false;
  throw new Error(`has() looks for ${key} in a map, but this is ${kindOf(value)}.`);
}
