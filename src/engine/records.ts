// Reads the records in a tool's result: the orders of a listing, or the products that a search found.
import { findIdentifiers } from "../extract/identifiers.js";
import { fitShape } from "../extract/shape.js";
import type { ToolEntry } from "../protocol/history.js";
import { isObject, type Json, type JsonObject } from "../protocol/json.js";
import { parseJson } from "../protocol/parse-json.js";
import { stem } from "../search/terms.js";
import { spellOut, wordsOf } from "../search/words.js";
import type { KnownTool, Source } from "./known-tool.js";
import type { Slot } from "./slot.js";

import { typedIdentifier } from "./values/codes.js";

/** A record of a listing, with the value that it gives a slot. */
export interface Row {
  record: JsonObject;
  value: Json;
  /** Its place in the list, from 0. */
  position: number;
}

export const MOST_RECORDS = 200;
const MOST_FIELDS = 2000;
const LONGEST_PROSE = 4000;
const DEEPEST_LIST = 3;

/** The list in a result: the data itself, or the first list of records in it. One record alone is a list of one. */
export function recordsIn(data: Json, depth = 0): JsonObject[] {
  if (Array.isArray(data)) return data.slice(0, MOST_RECORDS).filter((one): one is JsonObject => isObject(one));
  if (!isObject(data) || depth === DEEPEST_LIST) return [];
  if (Object.hasOwn(data, "id")) return [data];
  const inner = Object.values(data).map((value) => recordsIn(value, depth + 1));
  return (
    inner.find((records) => records.length > 0) ??
    (depth === 0 && !Object.values(data).some(Array.isArray) ? [data] : [])
  );
}

/** The values that a source's result holds for a slot. Nothing if it has records, but no field that is surely the slot's. */
export function rowsIn(data: Json, { path = [], loose }: Source, slot: Slot): Row[] | undefined {
  const step = (values: Json[], key: string): Json[] =>
    values.flatMap((value) => (isObject(value) && Object.hasOwn(value, key) ? (value[key] ?? []) : []));
  const records = recordsIn(path.length > 1 ? path.slice(0, -1).reduce(step, [data].flat()) : data);
  const [first] = records;
  if (!first) return [];
  const isShaped = (key: string): boolean =>
    records.every((record) => fitShape(String(record[key]), slot.schema)?.match === "exact");
  const keys = Object.keys(first).sort((a, b) => Number(b === "id") - Number(a === "id"));
  const field =
    path.at(-1) ??
    keys.find((key) => comparable(key) === comparable(slot.name) && (loose || key !== "id")) ??
    keys.find(isShaped) ??
    keys.find(
      (key) =>
        loose && /^(?:id|sku|number|code|ref|reference)$/i.test(key) && fitShape(String(first[key]), slot.schema),
    );
  if (!field) return undefined;
  return records.flatMap((record, position) => {
    const written = record[field];
    const isPlain = typeof written === "string" || typeof written === "number";
    const value = isPlain ? typedIdentifier(String(written), slot.schema) : undefined;
    return value === undefined ? [] : { record, value, position };
  });
}

/** The rows in an earlier call's result, if that call was to a source of the slot. */
export function rowsInCall(entry: ToolEntry, tool: KnownTool, slot: Slot): Row[] | undefined {
  const source = tool.sourcesOf(slot).find((one) => one.tool.name === entry.call?.tool);
  return source && rowsIn(dataOf(entry), source, slot);
}

function dataOf({ call, content }: ToolEntry): Json {
  // The data is the last line. The owner's description may come before it.
  const written = call ? content.slice(content.lastIndexOf("\n") + 1) : content;
  // A caller's own history may hold a result as prose.
  return parseJson(written) ?? findIdentifiers(written.slice(0, LONGEST_PROSE)).map(({ value }) => value);
}

/** The identifiers in an earlier call that could fill a slot, in order. */
export function identifiersInCall(entry: ToolEntry, tool: KnownTool, slot: Slot): Json[] {
  const { call } = entry;
  const rows = rowsInCall(entry, tool, slot);
  if (rows) return rows.map(({ value }) => value);
  const sent = call && tool.sharedSlot(slot, call.tool);
  const value = sent && call.arguments[sent.name];
  return value ? [value] : identifiersIn(dataOf(entry), slot);
}

/** By their field's name, or by their prefix. */
function identifiersIn(data: Json, slot: Slot): Json[] {
  const wanted = comparable(slot.name);
  const found = new Set<Json>();
  for (const { key, parent, value } of fieldsOf(data)) {
    const fit = fitShape(value, slot.schema);
    const named = comparable(key) === wanted ? wanted !== "id" : comparable(`${parent} ${key}`) === wanted;
    const isPrefixed = fit?.match === "exact" && fit.value === value && /\D/.test(value);
    const typed = named ? typedIdentifier(value, slot.schema) : isPrefixed ? value : undefined;
    if (typed !== undefined) found.add(typed);
  }
  return [...found];
}

/** `orderId`, `order_id` and `orders` + `id` are all one. */
function comparable(name: string): string {
  return wordsOf(spellOut(name))
    .map(({ folded }) => stem(folded, "en"))
    .join(" ");
}

/** Every text and number in some data, with its key and the key above that. */
export function fieldsOf(data: Json): { key: string; parent: string; value: string }[] {
  const pending: [Json, string, string][] = [[data, "", ""]];
  const fields: { key: string; parent: string; value: string }[] = [];
  for (const [value, key, parent] of pending) {
    if (typeof value === "string" || typeof value === "number") fields.push({ key, parent, value: String(value) });
    const room = Math.max(0, MOST_FIELDS - pending.length);
    if (Array.isArray(value)) for (const item of value.slice(0, room)) pending.push([item, key, parent]);
    else if (isObject(value))
      for (const [inner, item] of Object.entries(value).slice(0, room)) pending.push([item, inner, key]);
  }
  return fields;
}
