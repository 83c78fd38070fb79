import { isSafeNumber } from "lossless-json";
import type { Effect } from "../protocol/effect.js";
import { isObject } from "../protocol/json.js";
import type { JsonSchema, JsonType } from "../protocol/json-schema.js";
import { typesOf } from "./parameters.js";
import type { ToolProfile } from "./profile.js";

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

/** Whether a value counts as given for a tool's parameter. One that does is sent or refused, and never dropped. */
export function isGivenFor(
  { effect, parameters: { properties } }: Pick<ToolProfile, "effect" | "parameters">,
  name: string,
  value: unknown,
): boolean {
  return isGiven(value, Object.hasOwn(properties, name) ? properties[name] : undefined, effect);
}

/**
 * Whether a value counts as given. Models fill unused parameters with `null` or `""`, so a read ignores both. In a
 * write they can clear a field: `""` always counts, and `null` counts where the schema names it.
 */
export function isGiven(value: unknown, schema?: JsonSchema, effect: Effect = "read"): boolean {
  if (value !== null && value !== "") return value !== undefined;
  if (effect === "read" || !schema || schema["x-in"] === "path") return false;
  return value === "" || namesNull(schema);
}

function namesNull(schema: JsonSchema): boolean {
  if (schema.enum) return schema.enum.includes(null);
  const variants = [schema.anyOf, schema.oneOf].flat();
  return typesOf(schema).includes("null") || variants.some((variant) => isObject(variant) && namesNull(variant));
}

/** How a member of an enum is shown and compared. */
export function memberText(member: Value): string {
  return typeof member === "object" ? JSON.stringify(member) : String(member);
}

/** Gives a value the type that its schema asks for, where that loses nothing. `name` is for the problem's wording. */
export function convert(given: unknown, schema: JsonSchema, name: string, effect?: Effect): Conversion {
  const types = typesOf(schema);
  const own = typeOf(given);
  if (typeof given === "string" && !given.isWellFormed()) return { problem: `${name} is not valid Unicode text.` };
  if (own && (types.length === 0 || types.includes(own) || (own === "integer" && types.includes("number")))) {
    if (Array.isArray(given)) return convertList(given, schema, name, effect);
    return isObject(given) ? convertObject(given, schema, name, effect) : { value: given as Value };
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

function convertList(given: unknown[], { items = {} }: JsonSchema, name: string, effect?: Effect): Conversion {
  const list: Value[] = [];
  for (const [index, element] of given.entries()) {
    const { value, problem } = convert(element, items, `${name}[${index}]`, effect);
    if (problem !== undefined) return { problem };
    list.push(value);
  }
  return { value: list };
}

function convertObject(given: Record<string, unknown>, schema: JsonSchema, name: string, effect?: Effect): Conversion {
  const { properties = {}, additionalProperties } = schema;
  const declared = Object.keys(properties);
  const entries: [string, Value][] = [];
  for (const [key, inner] of Object.entries(given)) {
    const property = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (inner === undefined || (property && !isGiven(inner, property, effect))) continue;
    if (!key.isWellFormed() || (!property && declared.length > 0 && !additionalProperties)) {
      return { problem: `${name}.${key} is not a property of ${name}, which has: ${declared.join(", ")}.` };
    }
    const { value, problem } = convert(inner, property ?? {}, `${name}.${key}`, effect);
    if (problem !== undefined) return { problem };
    entries.push([key, value]);
  }
  return { value: Object.fromEntries(entries) };
}
