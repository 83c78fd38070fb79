import { isObject, type Json } from "../../protocol/json.js";
import { isIndex, parsePath } from "../../tool/path.js";

/** Keeps only these paths, in each element wherever there is a list. */
export function keepFields(part: Json, fields: readonly string[]): Json {
  const paths = fields.map(parsePath);
  return typeof part === "object" && part !== null ? (pick(part, paths) ?? null) : part;
}

/** Whether a result says "there is nothing". `{ "in_stock": false }` is an answer; `{ "items": [], "total": 0 }` is not. */
export function isEmpty(data: Json): boolean {
  if (Array.isArray(data)) return data.length === 0;
  if (!isObject(data)) return data === null || data === "";
  const values = Object.values(data);
  const saysNothing = (value: Json): boolean =>
    Array.isArray(value)
      ? value.length === 0
      : value === null || typeof value === "number" || typeof value === "boolean";
  return values.length === 0 || (values.some(Array.isArray) && values.every(saysNothing));
}

function pick(value: Json, paths: string[][]): Json | undefined {
  if (paths.some((path) => path.length === 0)) return value;
  if (typeof value !== "object" || value === null) return undefined;
  const below = (key: string): string[][] => paths.filter(([first]) => first === key).map((path) => path.slice(1));
  const inEach = Array.isArray(value) ? paths.filter(([first = ""]) => !isIndex(first)) : [];
  const kept = Object.entries(value).flatMap(([key, inner]): [string, Json][] => {
    const rest = [...inEach, ...below(key)];
    const picked = rest.length > 0 ? pick(inner, rest) : undefined;
    return picked === undefined ? [] : [[key, picked]];
  });
  return Array.isArray(value) ? kept.map(([, element]) => element) : Object.fromEntries(kept);
}
