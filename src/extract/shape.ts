import type { JsonSchema } from "../protocol/json-schema.js";
import { findIdentifiers } from "./identifiers.js";
import { isValidPattern, matchesPattern } from "./pattern.js";

/** What a parameter's description, examples and pattern say of how its values look. */
export interface Shape {
  /** Identifiers that the owner gave as examples: `ORD-4821`. */
  examples: string[];
  /** Fixed beginnings, with their separator: `ORD-`. */
  prefixes: string[];
  /** For `matchesPattern`. Left out when it is in a dialect that JavaScript cannot read. */
  pattern?: string;
}

const LEADING_LETTERS = /^[A-Za-z]+(?:[-_/]|(?=\d+$))/;
const PATTERN_PREFIX = /^\^?\(?(?:\?:)?((?:[A-Za-z#_-]|\\[-./#])+)(?![?*+{|A-Za-z])/;
const STATED_PREFIX =
  /\b(?:(?:[Ss]tart|[Bb]egin)(?:s|ning|ing)? with|[Pp]refix(?:ed)?(?: with| by| is)?) ["'`]?([A-Z]+\b[-_]?|[a-z]+[-_]|#)/g;
const TEMPLATE_PREFIX = /\b([A-Z]+[-_])(?:X{3}|N{3}|#{3}|[<{])/g;
const LONGEST_IDENTIFIER = 256;

const shapes = new WeakMap<JsonSchema, Shape>();

export function shapeOf(schema: JsonSchema): Shape {
  const shape = shapes.get(schema) ?? readShape(schema);
  shapes.set(schema, shape);
  return shape;
}

function readShape({ description = "", pattern, examples: listed, example }: JsonSchema): Shape {
  const hint = [description, listed ?? [], example ?? []].flat().join(" ; ");
  const found = findIdentifiers(hint).filter(({ kind }) => kind !== "url");
  const prefixes = [
    pattern?.match(PATTERN_PREFIX)?.[1]?.replaceAll("\\", ""),
    ...[...hint.matchAll(STATED_PREFIX), ...hint.matchAll(TEMPLATE_PREFIX)].map((match) => match[1]),
    ...found.map(({ value }) => value.match(LEADING_LETTERS)?.[0]),
  ].filter((prefix) => prefix !== undefined);
  return {
    examples: found.map(({ value }) => value),
    prefixes: [...new Set(prefixes)],
    pattern: pattern && isValidPattern(pattern) ? pattern : undefined,
  };
}

/** `HD-220-XL` and `TS-100-M` both give `A-9-A`. */
function outline(value: string): string {
  return value.replace(/\p{L}+/gu, "A").replace(/\d+/g, "9");
}

export interface Fit {
  /** The identifier as the API wants it: `ord 7733` and `7733` give `ORD-7733`. */
  value: string;
  /**
   * `exact`: it has the prefix, or matches the pattern. `similar`: it is built like an example.
   * `completed`: it fits once the prefix is added. `unknown`: the parameter gives no shape.
   */
  match: "exact" | "similar" | "completed" | "unknown";
}

/** How an identifier fits a parameter, or nothing when it is plainly of another shape. */
export function fitShape(said: string, schema: JsonSchema): Fit | undefined {
  const { examples, prefixes, pattern } = shapeOf(schema);
  if (said.length > LONGEST_IDENTIFIER) return undefined;
  if (!pattern && examples.length + prefixes.length === 0) return { value: said, match: "unknown" };
  const capitals = examples.length > 0 && examples.every((example) => example === example.toUpperCase());
  const value = capitals ? said.toUpperCase() : said;
  const fits: Fit[] = [];
  for (const prefix of prefixes) {
    const rest = value.match(new RegExp(`^${prefix.replace(/[-_./]$/, "")}(?:[-_./ ]|(?=\\d))(.+)`, "i"))?.[1];
    if (rest) fits.push({ value: prefix + rest, match: "exact" });
  }
  if (pattern) fits.push({ value, match: "exact" }, { value: value.toUpperCase(), match: "exact" });
  if (examples.some((example) => outline(example) === outline(value))) fits.push({ value, match: "similar" });
  for (const prefix of /^\d/.test(value) ? prefixes : []) {
    const alike = examples.length === 0 || examples.some((example) => outline(example) === outline(prefix + value));
    if (pattern || alike) fits.push({ value: prefix + value, match: "completed" });
  }
  return fits.find((fit) => !pattern || matchesPattern(pattern, fit.value));
}

/** Whether an identifier is one that customers know. An owner shows the shape of those, and of no internal id. */
export function isKnownToVisitors(schema: JsonSchema): boolean {
  const { examples, prefixes, pattern } = shapeOf(schema);
  return examples.length + prefixes.length > 0 || pattern !== undefined;
}
