import type { ToolEntry } from "../../protocol/history.js";
import { isObject, type Json, type JsonObject, nestedDeeperThan } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";

/** In a wider table a model would have to count columns, and might read the wrong one. */
const MOST_COLUMNS = 8;
const DEEPEST = 32;

const results = new WeakMap<ToolEntry, string>();

/** A result as the model reads it. */
export function resultOf(entry: ToolEntry): string {
  const result = results.get(entry) ?? withTables(entry.content);
  results.set(entry, result);
  return result;
}

/** A result with each list of like records as `{ columns, rows }`, which takes fewer tokens. Its JSON is its last line. */
function withTables(result: string): string {
  const start = result.lastIndexOf("\n") + 1;
  const data = result.includes("},{", start) ? parseJson(result.slice(start)) : undefined;
  if (data === undefined || nestedDeeperThan(data, DEEPEST)) return result;
  return result.slice(0, start) + JSON.stringify(data, (_, value: Json) => tableOf(value) ?? value);
}

function tableOf(list: Json): Json | undefined {
  if (!Array.isArray(list) || !list.every(isObject)) return undefined;
  const records = list as JsonObject[];
  const columns = Object.keys(records[0] ?? {});
  const header = JSON.stringify(columns);
  const saved = (list.length - 1) * header.length - '{"columns":,"rows":}'.length;
  if (saved <= 0 || columns.length > MOST_COLUMNS) return undefined;
  if (!records.every((record) => JSON.stringify(Object.keys(record)) === header)) return undefined;
  return { columns, rows: records.map((record) => Object.values(record)) };
}
