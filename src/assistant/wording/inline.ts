import { isObject, type Json } from "../../protocol/json.js";
import { spellOut } from "../../search/words.js";

/** Line breaks, terminal escapes and changes of direction, with which a value could pose as part of the reply. */
const INVISIBLE = /[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu;

/** A value from a visitor or an API as one line of text, in which Markdown makes no link or image. */
export function inline(value: Json): string {
  if (Array.isArray(value)) return value.map((inner) => nested(inner)).join(", ");
  if (isObject(value)) {
    return Object.entries(value)
      .map(([name, inner]) => `${labelOf(name)}: ${nested(inner)}`)
      .join(", ");
  }
  return String(value).replace(INVISIBLE, " ").replaceAll("](", "]\\(").trim();
}

/** What `inline` gave, for a place that reads no Markdown, such as a button. */
export function unescaped(line: string): string {
  return line.replaceAll("]\\(", "](");
}

/** A value's words inside those of a list or an object. */
export function nested(value: Json, words = inline(value)): string {
  return typeof value === "object" && value !== null ? `(${words})` : words;
}

export function labelOf(name: string): string {
  return inline(spellOut(name)).toLowerCase();
}

export function fieldLine(name: string, value: Json): string {
  return labelledLine(labelOf(name), inline(value));
}

export function labelledLine(label: string, words: string): string {
  return `- ${label.charAt(0).toUpperCase()}${label.slice(1)}: ${words}`;
}
