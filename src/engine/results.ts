import { findIdentifiers } from "../extract/identifiers.js";
import { fitShape } from "../extract/shape.js";
import { isObject, type Json } from "../protocol/json.js";
import { termsOf } from "../search/terms.js";
import { spellOut } from "../search/words.js";
import type { Slot } from "./slot.js";
import { typedIdentifier } from "./values/codes.js";

const MOST_FIELDS = 2000;
const LONGEST_PROSE = 4000;

/** The identifiers in a tool's result that could fill a slot, in order: by their field's name, or by their prefix. */
export function identifiersInResult(content: string, slot: Slot): Json[] {
  const wanted = comparable(slot.name);
  const found = new Set<Json>();
  for (const { key, parent, value } of fieldsOf(content)) {
    const fit = fitShape(value, slot.schema);
    const named = key === wanted ? wanted !== "id" : comparable(`${parent} ${key}`) === wanted;
    const typed = named
      ? typedIdentifier(value, slot.schema)
      : fit?.match === "exact" && fit.value === value && /\D/.test(value)
        ? value
        : undefined;
    if (typed !== undefined) found.add(typed);
  }
  return [...found];
}

/** `orderId`, `order_id` and `orders` + `id` are all one. */
function comparable(name: string): string {
  return termsOf(spellOut(name), "en").join(" ") || name.toLowerCase();
}

function fieldsOf(content: string): { key: string; parent: string; value: string }[] {
  const pending: [Json, string, string][] = [[parse(content), "", ""]];
  const fields: { key: string; parent: string; value: string }[] = [];
  for (const [value, key, parent] of pending) {
    if (typeof value === "string" || typeof value === "number")
      fields.push({ key: comparable(key), parent, value: String(value) });
    const room = Math.max(0, MOST_FIELDS - pending.length);
    if (Array.isArray(value)) for (const item of value.slice(0, room)) pending.push([item, key, parent]);
    else if (isObject(value))
      for (const [inner, item] of Object.entries(value).slice(0, room)) pending.push([item, inner, key]);
  }
  return fields;
}

function parse(content: string): Json {
  try {
    return JSON.parse(content);
  } catch {
    // A caller's own history may hold a result as prose.
    return findIdentifiers(content.slice(0, LONGEST_PROSE)).map(({ value }) => value);
  }
}
