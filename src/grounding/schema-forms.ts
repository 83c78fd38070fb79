import { isObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";

/** References and alternatives may run in a circle. */
const DEEPEST = 4;

/**
 * The plain schemas that a value may be meant by: references followed, `allOf` merged, and one for each alternative of its type.
 * Each carries its `grounding`, or else its parent's, as `x-grounding`.
 */
export function formsOf(schema: unknown, value: unknown, root: JsonSchema, parent?: JsonSchema): JsonSchema[] {
  const forms = expand(schema, root, 0);
  const type = Array.isArray(value) ? "array" : typeof value;
  const fitting = forms.filter((form) =>
    [form.type ?? type].flat().some((one) => one.replace("integer", "number") === type),
  );
  return (fitting.length > 0 ? fitting : forms.slice(0, 1)).map((form) => {
    const grounding = [form["x-grounding"], form.grounding, parent?.["x-grounding"]].find(isOverride);
    return grounding === form["x-grounding"] ? form : { ...form, "x-grounding": grounding };
  });
}

function isOverride(value: unknown): value is JsonSchema["x-grounding"] {
  return value === "exact" || value === "free" || value === "off";
}

function expand(schema: unknown, root: JsonSchema, depth: number): JsonSchema[] {
  if (!isObject(schema) || depth > DEEPEST) return [{}];
  if (!(schema.$ref || schema.allOf || schema.anyOf || schema.oneOf)) return [schema];
  const { $ref, allOf = [], anyOf, oneOf, ...own } = schema;
  const inner = (part: unknown): JsonSchema[] => expand(part, root, depth + 1);
  const shared = [typeof $ref === "string" ? follow($ref, root) : {}, allOf]
    .flat()
    .flatMap((part) => inner(part).slice(0, 1));
  return [anyOf ?? oneOf ?? {}]
    .flat()
    .flatMap(inner)
    .map((alternative) => {
      const parts: JsonSchema[] = [...shared, alternative, own];
      return Object.assign({}, ...parts, { properties: Object.assign({}, ...parts.map((part) => part.properties)) });
    });
}

function follow(reference: string, root: JsonSchema): unknown {
  return reference
    .split("/")
    .slice(1)
    .reduce<unknown>((schema, key) => (isObject(schema) ? schema[key] : undefined), root);
}
