import { isObject, type Json, type JsonObject } from "../protocol/json.js";

/** Gemini's rule for a parameter's name, which is stricter than Anthropic's. */
const PORTABLE_NAME = /^[A-Za-z_]\w{0,63}$/;

/** A distinct portable name for each name that is not one: `filter[id]` becomes `filter_id`. */
export function aliasesFor(names: string[]): Map<string, string> {
  const taken = new Set(names);
  const aliases = new Map<string, string>();
  for (const name of new Set(names)) {
    if (PORTABLE_NAME.test(name)) continue;
    const words = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["value"];
    const stem = words.join("_").replace(/^\d/, "_$&").slice(0, 58);
    let alias = stem;
    for (let count = 2; taken.has(alias); count++) alias = `${stem}_${count}`;
    taken.add(alias);
    aliases.set(name, alias);
  }
  return aliases;
}

export function renameKeys(value: JsonObject, names: Map<string, string>): JsonObject;
export function renameKeys(value: Json, names: Map<string, string>): Json;
export function renameKeys(value: Json, names: Map<string, string>): Json {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, names));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [names.get(key) ?? key, renameKeys(item, names)]),
  );
}
