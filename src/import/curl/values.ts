import type { Json } from "../../protocol/json.js";
import type { Value } from "../../tool/convert.js";
import type { Shape } from "../inputs.js";
import { snakeCase } from "../names.js";

/** Digits that name something are text: the next one may have a letter or a leading zero. */
const LABEL = /(?:^|_)(?:ids?|code|number|no|ref|reference|sku|zip|postcode|phone|q|query|search|version|v)$/;

export function isEmpty(value: Value): boolean {
  return value === null || value === "";
}

/** A query or form value as the type that it spells, where sending that type gives the same text. */
export function typedValue(name: string, text: string): string | number | boolean {
  if (text === "true" || text === "false") return text === "true";
  const isNumber = /^-?\d{1,9}(?:\.\d+)?$/.test(text) && String(Number(text)) === text;
  return isNumber && !LABEL.test(snakeCase(name)) ? Number(text) : text;
}

/** The schema of values like these: one value, or all the elements of a list. */
export function shapeOfValues(name: string, values: Value[]): Shape {
  const [first] = values;
  if (values.length === 0 || values.includes(null)) return {};
  if (values.every((value) => typeof value === "number" || typeof value === "bigint")) {
    const isMeasure = /price|amount|total|rate|weight|^l(?:at|ng|on)/i.test(name);
    const isWhole = values.every((value) => typeof value === "bigint" || Number.isInteger(value));
    return { type: isWhole && !isMeasure ? "integer" : "number" };
  }
  if (values.every(Array.isArray)) return { type: "array", items: shapeOfValues(name, values.flat()) };
  if (values.some((value) => typeof value !== typeof first || Array.isArray(value))) return {};
  if (typeof first === "boolean") return { type: "boolean" };
  if (typeof first === "object") return objectShape(values as Record<string, Value>[]);
  return values.every((value) => /^\d{4}-(?:0\d|1[0-2])-[0-3]\d$/.test(String(value)))
    ? { type: "string", format: "date" }
    : { type: "string" };
}

function objectShape(objects: Record<string, Value>[]): Shape {
  const found = new Map<string, Value[]>();
  for (const [key, value] of objects.flatMap(Object.entries)) {
    const values = found.get(key) ?? [];
    values.push(value);
    found.set(key, values);
  }
  // A declared property that is null or "" would be dropped from the request; an undeclared one is sent as it is.
  const declared = [...found].filter(([key, values]) => key !== "__proto__" && !values.some(isEmpty));
  if (declared.length === 0) return { type: "object" };
  const properties = Object.fromEntries(declared.map(([key, values]) => [key, shapeOfValues(key, values)]));
  return { type: "object", properties, ...(declared.length < found.size && { additionalProperties: true }) };
}

/** Long integers become strings of digits, which is how a tool takes them. */
export function asJson(value: Value): Json {
  return JSON.parse(JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner)));
}
