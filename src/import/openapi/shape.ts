import { isValidPattern } from "../../extract/pattern.js";
import type { Json } from "../../protocol/json.js";
import type { Shape } from "../inputs.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { type Flatten, isNullable, typesOf } from "./flatten.js";
import { summarise } from "./prose.js";
import type { Reading } from "./reading.js";
import { describeBroken } from "./references.js";

/** A model reads every property, so one parameter describes only so many. What lies beyond takes any value. */
const MAX_DEPTH = 6;
const MAX_PROPERTIES = 150;
const MAX_MEMBERS = 1000;
const FORMATS = new Set(["date", "date-time", "time", "email", "phone", "uri", "url", "uuid"]);
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength"] as const;

/** Describes one parameter's value, level by level, so that a limit cuts the deepest parts first. */
export function shapeOf(schema: Node, name: string, { references, flatten, notes }: Reading, inBody: boolean): Shape {
  const plain = (of: Node): Shape => (inBody && takesNull(of) ? withNull(plainShape(of)) : plainShape(of));
  const root = plain(schema);
  if (!(schema.properties || schema.items || schema.$ref || root.enum)) return root;
  const queue = [{ shape: root, schema, above: [] as unknown[] }];
  let room = MAX_PROPERTIES;

  for (const { shape, schema, above } of queue) {
    references.spend(1 + (shape.enum?.length ?? 0));
    if (typeof schema.$ref === "string") notes.add(`${describeBroken(schema.$ref)} That part takes any value.`);
    const inside = schema.properties ?? schema.items;
    if (!inside) continue;
    const names = Object.keys(nodeOf(schema.properties));
    references.spend(names.length + listOf(schema.required).length);
    if (above.length >= MAX_DEPTH || above.includes(inside) || names.length > room) {
      notes.add(`${name} is circular, deep or large, so its inner parts are not described and take any value.`);
      continue;
    }
    room -= names.length;
    const nest = (inner: Node): Shape => {
      const nested = plain(inner);
      queue.push({ shape: nested, schema: inner, above: [...above, inside] });
      return nested;
    };
    const types = typesOf(schema);
    if (schema.items && types.includes("array")) shape.items = nest(flatten(schema.items));
    if (!types.includes("object")) continue;
    const required = new Set(listOf(schema.required));
    for (const [key, inner] of writableProperties(schema, flatten)) {
      const nested = nest(inner);
      if (required.has(key)) nested.required = true;
      shape.properties ??= {};
      shape.properties[key] = nested;
    }
    if (shape.properties && schema.additionalProperties) shape.additionalProperties = true;
  }
  return root;
}

export function writableProperties(schema: Node, flatten: Flatten): [name: string, schema: Node][] {
  const found: [string, Node][] = [];
  const properties = nodeOf(schema.properties);
  for (const name of Object.keys(properties)) {
    const inner = flatten(properties[name]);
    if (inner.readOnly !== true && name !== "__proto__") found.push([name, inner]);
  }
  return found;
}

/** The schema's default, if it is a plain value that the shape accepts. */
export function defaultOf(schema: Node, shape: Shape): Json | undefined {
  const value = valueAs(schema.default, shape);
  return value === undefined || !shape.enum || shape.enum.includes(value) ? value : undefined;
}

/** A schema with no type takes any value, and so `null` too. */
function takesNull(schema: Node): boolean {
  return isNullable(schema) || (typesOf(schema).length === 0 && !schema.$ref && !schema.enum && !("const" in schema));
}

/** In a body, `null` is how a field is cleared. */
function withNull(shape: Shape): Shape {
  if (shape.type) shape.type = [...[shape.type].flat(), "null"];
  else if (!shape.enum) shape.anyOf = [{}, { type: "null" }];
  shape.enum?.push(null);
  return shape;
}

function plainShape(schema: Node): Shape {
  const shape: Shape = {};
  const types = typesOf(schema);
  if (types.length > 0) shape.type = types.length === 1 ? types[0] : types;
  const description = summarise(schema.description);
  if (description) shape.description = description;
  if (schema.type === "array" || schema.type === "object") return shape;

  const written = schema.const === undefined ? listOf(schema.enum) : [schema.const];
  if (written.length > 0 && written.length <= MAX_MEMBERS) {
    const members = new Set(written.map((member) => valueAs(member, shape)).filter((member) => member !== undefined));
    if (members.size > 0) shape.enum = [...members];
  }
  if (FORMATS.has(schema.format as string)) shape.format = schema.format as string;
  if (schema.pattern !== undefined) {
    // Some generators leave their language's slashes around a pattern, which would then match nothing.
    const pattern = textOf(schema.pattern).replace(/^\/(.*)\/$/, "$1");
    if (pattern && pattern.length <= 1000 && !/\\[AZz]|\[:/.test(pattern) && isValidPattern(pattern)) {
      shape.pattern = pattern;
    }
  }
  if ((schema.minimum ?? schema.maximum ?? schema.minLength ?? schema.maxLength) === undefined) return shape;
  for (const bound of BOUNDS) {
    const limit = Number.parseFloat(textOf(schema[bound]));
    const isCount = Number.isSafeInteger(limit) && limit >= 0;
    if (bound.endsWith("Length") ? isCount : Math.abs(limit) <= Number.MAX_SAFE_INTEGER) shape[bound] = limit;
  }
  return shape;
}

/** Documents list `1` for a string and `"1"` for an integer alike. */
function valueAs(written: unknown, { type }: Shape): string | number | boolean | undefined {
  if (typeof written !== "string" && typeof written !== "number" && typeof written !== "boolean") return undefined;
  const text = String(written);
  if (text === "" || text.length > 1000 || !text.isWellFormed()) return undefined;
  if (type === "string") return text;
  const types: string[] = type === undefined ? [typeof written] : [type].flat();
  if (typeof written === "string" && types.includes("string")) return text;
  if (text === "true" || text === "false") return types.includes("boolean") ? text === "true" : undefined;
  const number = /^-?\d{1,15}(?:\.\d+)?$/.test(text) ? Number(text) : undefined;
  return types.includes("number") || (types.includes("integer") && Number.isInteger(number)) ? number : undefined;
}
