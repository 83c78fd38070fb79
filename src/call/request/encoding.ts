import type { Effect } from "../../protocol/effect.js";
import type { Value } from "../../tool/convert.js";

export type ListStyle = "repeated" | "indexed" | "commas";

/** RFC 3986: everything but letters, digits and `-._~`. */
export function percentEncode(text: string): string {
  if (/^[\w.~-]*$/.test(text)) return text;
  return encodeURIComponent(text.toWellFormed()).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** JSON in which a long integer is a bare number with every digit. */
export function toJson(value: Value): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toJson).join(",")}]`;
  return `{${Object.entries(value)
    .map(([key, inner]) => `${JSON.stringify(key)}:${toJson(inner)}`)
    .join(",")}}`;
}

/** A value where only text can go. A list is joined by commas, after `encode` has dealt with any inside its elements. */
export function toText(value: Value, encode: (text: string) => string = String): string {
  if (Array.isArray(value)) return value.map((element) => toText(element, encode)).join(",");
  return encode(value === null ? "" : typeof value === "object" ? toJson(value) : String(value));
}

/** The `name=value` pairs of a query or a form. A write sends an empty list or object as `name=`; a read leaves it out. */
export function toPairs(name: string, value: Value, lists: ListStyle, effect: Effect = "read"): string[] {
  if (typeof value !== "object" || value === null)
    return [`${percentEncode(name)}=${percentEncode(String(value ?? ""))}`];
  if (Object.keys(value).length === 0) return effect === "write" ? [`${percentEncode(name)}=`] : [];
  if (Array.isArray(value) && lists !== "indexed" && value.every((element) => typeof element !== "object")) {
    if (lists === "repeated") return value.flatMap((element) => toPairs(name, element, lists, effect));
    return [`${percentEncode(name)}=${toText(value, percentEncode)}`];
  }
  return Object.entries(value).flatMap(([key, inner]) => toPairs(`${name}[${key}]`, inner, lists, effect));
}

export function toHeaderValue(text: string): string {
  return /^[ -~]*$/.test(text) ? text : text.toWellFormed().replace(/[^ -~]+/g, encodeURIComponent);
}

export function basicCredentials(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString("base64");
}
