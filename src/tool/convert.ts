import { isSafeNumber } from "lossless-json";
import { isObject } from "../protocol/json.js";
import type { JsonSchema, JsonType } from "../protocol/json-schema.js";
import { typesOf } from "./parameters.js";

/** JSON, and integers too long for a double. */
export type Value = null | boolean | number | bigint | string | Value[] | { [key: string]: Value };

export type Conversion = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const LONG_INTEGER = /^-?[1-9]\d{15,63}$/;
const TYPE_WORDS: Record<JsonType, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  null: "null",
};

export function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null && value !== "";
}

/** How a member of an enum is shown and compared. */
export function memberText(member: Value): string {
  return typeof member === "object" ? JSON.stringify(member) : String(member);
}

/** Gives a value the type that its schema asks for, where that loses nothing. `name` is for the problem's wording. */
export function convert(given: unknown, schema: JsonSchema, name: string): Conversion {
  const types = typesOf(schema);
  const own = typeOf(given);
  if (typeof given === "string" && !given.isWellFormed()) return { problem: `${name} is not valid Unicode text.` };
  if (own && (types.length === 0 || types.includes(own) || (own === "integer" && types.includes("number")))) {
    if (Array.isArray(given)) return convertList(given, schema, name);
    return isObject(given) ? convertObject(given, schema, name) : { value: given as Value };
  }
  for (const type of types) {
    const value = convertScalar(given, type);
    if (value !== undefined) return { value };
  }
  const hint =
    Number.isInteger(given) && !Number.isSafeInteger(given) ? " Give so long a number as a string of digits." : "";
  return { problem: `${name} must be ${types.map((type) => TYPE_WORDS[type]).join(" or ") || "JSON"}.${hint}` };
}

function typeOf(value: unknown): JsonType | undefined {
  if (value === null) return "null";
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? "integer" : Number.isFinite(value) ? "number" : undefined;
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (Array.isArray(value)) return "array";
  return isObject(value) && Object.prototype.toString.call(value) === "[object Object]" ? "object" : undefined;
}

function convertScalar(given: unknown, type: JsonType): Value | undefined {
  if (type === "string") {
    const exact =
      typeof given === "boolean" || (typeof given === "number" && Math.abs(given) <= Number.MAX_SAFE_INTEGER);
    return exact ? String(given) : undefined;
  }
  if (typeof given !== "string") return undefined;
  if (type === "boolean") return /^(?:true|false)$/i.test(given) ? given.toLowerCase() === "true" : undefined;
  if ((type !== "integer" && type !== "number") || !NUMBER.test(given)) return undefined;
  const number = Number(given);
  if (LONG_INTEGER.test(given) && !Number.isSafeInteger(number)) return BigInt(given);
  return isSafeNumber(given) && (type === "number" || Number.isSafeInteger(number)) ? number : undefined;
}

function convertList(given: unknown[], { items = {} }: JsonSchema, name: string): Conversion {
  const list: Value[] = [];
  for (const [index, element] of given.entries()) {
    const { value, problem } = convert(element, items, `${name}[${index}]`);
    if (problem !== undefined) return { problem };
    list.push(value);
  }
  return { value: list };
}

function convertObject(given: Record<string, unknown>, schema: JsonSchema, name: string): Conversion {
  const { properties = {}, additionalProperties } = schema;
  const declared = Object.keys(properties);
  const entries: [string, Value][] = [];
  for (const [key, inner] of Object.entries(given)) {
    const property = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (inner === undefined || (property && !isGiven(inner))) continue;
    if (!key.isWellFormed() || (!property && declared.length > 0 && !additionalProperties)) {
      return { problem: `${name}.${key} is not a property of ${name}, which has: ${declared.join(", ")}.` };
    }
    const { value, problem } = convert(inner, property ?? {}, `${name}.${key}`);
    if (problem !== undefined) return { problem };
    entries.push([key, value]);
  }
  return { value: Object.fromEntries(entries) };
}
