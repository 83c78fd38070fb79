import { z } from "zod";
import { isObject } from "../../protocol/json.js";

/** The alternatives that a field's schema allows. None is known for a field that takes any value. */
export type Kinds = z.core.$ZodType[];

export function kindsOf(schema: z.core.$ZodType | undefined): Kinds {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return kindsOf(schema.unwrap());
  }
  if (schema instanceof z.ZodPipe) return kindsOf(schema.in);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(kindsOf);
  return schema === undefined || schema instanceof z.ZodUnknown ? [] : [schema];
}

export function isText(kinds: Kinds): boolean {
  return kinds.some((kind) => kind instanceof z.ZodString || kind instanceof z.ZodEnum);
}

export function elementKinds(kinds: Kinds): Kinds {
  return kinds.flatMap((kind) => (kind instanceof z.ZodArray ? kindsOf(kind.element) : []));
}

export function isNamedField(kinds: Kinds, key: string): boolean {
  return kinds.some((kind) => kind instanceof z.ZodObject && Object.hasOwn(kind.shape, key));
}

export function fieldKinds(kinds: Kinds, key: string, map: Record<string, unknown>): Kinds {
  // What a parameter's `enum` and `default` hold is said by the `type` beside them, which for a row is string.
  if ((key === "enum" || key === "default") && isNamedField(kinds, key)) {
    const values = valuesOf(isNamedField(kinds, "name") ? { type: "string", ...map } : map);
    return kindsOf(key === "enum" ? z.array(values) : values);
  }
  return kinds.flatMap((kind) => {
    if (kind instanceof z.ZodRecord) return kindsOf(kind.valueType);
    return kind instanceof z.ZodObject && Object.hasOwn(kind.shape, key) ? kindsOf(kind.shape[key]) : [];
  });
}

function valuesOf(schema: unknown): z.ZodType {
  if (!isObject(schema)) return z.unknown();
  const types = [schema.type].flat().filter((type) => typeof type === "string" && type !== "null");
  if (types.length === 1 && types[0] === "string") return z.string();
  if (types.includes("array")) return z.array(valuesOf(schema.items));
  if (!isObject(schema.properties)) return z.unknown();
  return z.object(Object.fromEntries(Object.entries(schema.properties).map(([key, inner]) => [key, valuesOf(inner)])));
}
