import { createRequire } from "node:module";
import type { Schema, Validator } from "@cfworker/json-schema";
import { matchesPattern, withinTimeLimit } from "../extract/pattern.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { memberText, type Value } from "../tool/convert.js";

/** Gives what is wrong with a value that already has the right type. */
type Check = (value: Value, name: string) => string | undefined;

/** Other formats are hints: owners write `time` for 10:30 and `url` for a bare host, which the standard refuses. */
const ENFORCED_FORMATS = new Set(["email", "date", "date-time", "uuid"]);
const CHECKED_ELSEWHERE = new Set([
  "type",
  "description",
  "title",
  "default",
  "examples",
  "pattern",
  "properties",
  "items",
  "$id",
  "$schema",
]);

const checks = new WeakMap<JsonSchema, Check>();

export function constraintProblem(value: Value, schema: JsonSchema, name: string): string | undefined {
  let check = checks.get(schema);
  if (!check) {
    check = compile(schema);
    checks.set(schema, check);
  }
  return check(value, name) ?? innerProblem(value, schema, name);
}

function innerProblem(value: Value, { items, properties = {} }: JsonSchema, name: string): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const schema = Array.isArray(value) ? items : Object.hasOwn(properties, key) ? properties[key] : undefined;
    const problem =
      schema && constraintProblem(inner, schema, Array.isArray(value) ? `${name}[${key}]` : `${name}.${key}`);
    if (problem) return problem;
  }
  return undefined;
}

function compile(schema: JsonSchema): Check {
  const { pattern, format = "", type, enum: members } = schema;
  const keywords: Schema = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => !CHECKED_ELSEWHERE.has(keyword) && !keyword.startsWith("x-")),
  );
  if (!ENFORCED_FORMATS.has(format)) delete keywords.format;
  // `enum: [1, 2]` on a string means "1" and "2", which is what the argument has been converted to.
  if (members && type === "string") keywords.enum = members.map(memberText);
  // On a list, owners mean the values that its elements may have.
  if (members && type === "array" && !members.some(Array.isArray)) {
    keywords.items = { enum: members };
    delete keywords.enum;
  }
  if (keywords.additionalProperties !== undefined) {
    keywords.properties = Object.fromEntries(Object.keys(schema.properties ?? {}).map((key) => [key, true]));
  }
  const written = JSON.stringify(keywords);
  const validator = written === "{}" ? undefined : validatorOf(JSON.parse(written));
  const mayBacktrack = written.includes('"pattern');

  return (value, name) => {
    if (pattern !== undefined && typeof value === "string" && !matchesPattern(pattern, value))
      return `${name} must match ${pattern}.`;
    if (!validator) return undefined;
    const instance = withoutBigIntegers(value);
    const result = mayBacktrack ? withinTimeLimit(() => validator.validate(instance)) : validator.validate(instance);
    if (result?.valid) return undefined;
    const error = result?.errors.at(-1);
    if (error?.keyword === "enum" && members) return `${name} must be one of: ${members.map(memberText).join(", ")}.`;
    return `${name} is not valid. ${error?.error ?? "It does not match its pattern."}`;
  };
}

/** Most parameters have only a type, so the library is loaded for the first that has more. */
function validatorOf(schema: Schema): Validator {
  const library: typeof import("@cfworker/json-schema") = createRequire(import.meta.url)("@cfworker/json-schema");
  return new library.Validator(schema, "2020-12");
}

function withoutBigIntegers(value: Value): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object") return value;
  return JSON.parse(
    JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "bigint" ? Number(inner) : inner)),
  );
}
