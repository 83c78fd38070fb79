import { isObject } from "../../protocol/json.js";
import { listOf, type Node, nodeOf } from "./document.js";
import type { References } from "./references.js";

const MAX_NESTING = 40;

/** The keywords that an import reads, besides `properties` and `required`. */
const KEYWORDS = [
  ...["type", "description", "format", "pattern", "enum", "const", "default", "items", "additionalProperties"],
  ...["minimum", "maximum", "minLength", "maxLength", "readOnly", "deprecated", "contentMediaType", "$ref", "nullable"],
];

export type Flatten = (schema: unknown) => Node;

/**
 * Gives a schema's top level without `allOf`, `oneOf` or `anyOf`; what is nested in it stays unread. A `$ref` that is
 * left in the result could not be followed. Each schema is flattened once, which also ends cycles.
 */
export function createFlatten(references: References): Flatten {
  const done = new Map<Node, Node>();
  const open = new Set<Node>();

  function flatten(value: unknown): Node {
    const schema = nodeOf(value);
    if (!(typeof schema.$ref === "string" || schema.allOf || schema.oneOf || schema.anyOf)) return schema;
    let flat = done.get(schema);
    if (flat) return flat;
    if (open.has(schema) || open.size > MAX_NESTING) return {};
    open.add(schema);
    try {
      flat = combine(schema);
    } finally {
      open.delete(schema);
    }
    done.set(schema, flat);
    return flat;
  }

  function combine({ $ref, ...own }: Node): Node {
    const parts = flattenEach(own.allOf);
    if (typeof $ref === "string") {
      const target = references.target($ref);
      const flat = target === undefined ? { $ref } : flatten(target);
      if (Object.keys(own).length === 0) return flat;
      parts.unshift(flat);
    }
    for (const choices of [own.oneOf, own.anyOf]) {
      const every = flattenEach(choices);
      const variants = every.filter((variant) => variant.type !== "null");
      if (every.some(isNullable)) parts.push({ nullable: true });
      if (variants.length > 0) parts.push(variants.length === 1 ? (variants[0] as Node) : either(variants));
    }
    return all([...parts, own]);
  }

  function flattenEach(schemas: unknown): Node[] {
    references.spend(listOf(schemas).length);
    return listOf(schemas).map(flatten);
  }

  function all(parts: Node[]): Node {
    const merged: Node = {};
    for (const part of parts) {
      for (const keyword of KEYWORDS) if (part[keyword] !== undefined) merged[keyword] = part[keyword];
    }
    merged.properties = propertiesOf(parts, "allOf");
    merged.required = [...new Set(parts.flatMap((part) => counted(part.required)))];
    return merged;
  }

  /** One schema that accepts whatever any variant does: the API is left to judge the combination. */
  function either(variants: Node[]): Node {
    const types = variants.map(typesOf);
    const lists = variants.filter((_, index) => types[index]?.includes("array"));
    const members = variants.map((variant) => ("const" in variant ? [variant.const] : counted(variant.enum)));
    const required = variants.map((variant) => new Set(counted(variant.required)));
    return {
      type: types.every((list) => list.length > 0) ? [...new Set(types.flat())] : undefined,
      description: variants.find((variant) => variant.description)?.description,
      enum: members.every((list) => list.length > 0) ? members.flat() : undefined,
      items: lists.length > 0 ? { anyOf: lists.map((list) => list.items) } : undefined,
      readOnly: variants.every((variant) => variant.readOnly) || undefined,
      properties: propertiesOf(variants, "anyOf"),
      required: [...(required[0] ?? [])].filter((name) => required.every((names) => names.has(name))),
    };
  }

  function propertiesOf(parts: Node[], combiner: "allOf" | "anyOf"): Node | undefined {
    const found = new Map<string, Set<unknown>>();
    for (const part of parts) {
      const properties = nodeOf(part.properties);
      for (const name of counted(Object.keys(properties)) as string[]) {
        found.set(name, (found.get(name) ?? new Set()).add(properties[name]));
      }
    }
    if (found.size === 0) return undefined;
    return Object.fromEntries([...found].map(([name, [...same]]) => [name, same[1] ? { [combiner]: same } : same[0]]));
  }

  function counted(list: unknown): unknown[] {
    references.spend(listOf(list).length);
    return listOf(list);
  }

  return flatten;
}

/** Whether a flat schema allows `null`, in the words of OpenAPI 3.1, 3.0 or Swagger 2.0. */
export function isNullable(schema: Node): boolean {
  const { type } = schema;
  const named = type === "null" || (Array.isArray(type) && type.slice(0, 8).includes("null"));
  const listed = type === undefined && listOf(schema.enum).slice(0, 1000).includes(null);
  return named || listed || schema.nullable === true || schema["x-nullable"] === true;
}

const TYPES = ["string", "integer", "number", "boolean", "array", "object"] as const;
export type ValueType = (typeof TYPES)[number];

/** The types that a flat schema declares or implies, without `null`. None means any value. */
export function typesOf(schema: Node): ValueType[] {
  const { type } = schema;
  if (TYPES.includes(type as ValueType)) return [type as ValueType];
  if (Array.isArray(type)) return TYPES.filter((known) => type.slice(0, 8).includes(known));
  if (isObject(schema.properties) || schema.additionalProperties) return ["object"];
  if (schema.items) return ["array"];
  return typeof (schema.const ?? listOf(schema.enum)[0]) === "string" ? ["string"] : [];
}
