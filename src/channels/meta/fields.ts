import { isObject, type Json } from "../../protocol/json.js";

/** Meta adds and drops fields without notice, so one that is missing or of another type reads as absent. */
export function at(value: Json | undefined, ...path: string[]): Json | undefined {
  return path.reduce((inner, name) => (inner !== undefined && isObject(inner) ? inner[name] : undefined), value);
}

export function textAt(value: Json | undefined, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "number" || (typeof found === "string" && found) ? String(found) : undefined;
}

export function listAt(value: Json | undefined, ...path: string[]): Json[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** One that both databases can store as it is. */
export function idAt(value: Json | undefined, ...path: string[]): string | undefined {
  return textAt(value, ...path)?.match(/^[\w.-]{1,160}$/)?.[0];
}

/** Meta's times are in seconds on WhatsApp, and in milliseconds on Instagram. */
export function timeOf(event: Json, unitMs: number): number | undefined {
  const time = Number(textAt(event, "timestamp")) * unitMs;
  return Number.isSafeInteger(time) && time > 0 ? time : undefined;
}
