import type { ToolEntry } from "../../protocol/history.js";
import { isObject, type Json } from "../../protocol/json.js";
import { spellOut } from "../../search/words.js";
import type { Action } from "./actions.js";
import { type Grammar, tokensOf } from "./grammar.js";

const STATUS_KEY = /status|state|stage|type|kind|event|action|result|outcome|estado|statut|статус/i;
/** A key that names an event. Every record was created, updated or scheduled, whatever else happened to it. */
const EVENT_KEY =
  /^(?:(?:is|was|amount|total|date) )?(?!created|updated|modified|changed|edited|schedul)(\S+)(?: (?:at|on|date|amount|status|code|id))?$/;
const LONGEST_NOTE = 160;
const DEEPEST = 12;

const states = new WeakMap<object, string[]>();
const parsed = new WeakMap<ToolEntry, Json>();

/** A result's data. It is the last line: the owner's description may come before it. */
export function dataOf(entry: ToolEntry): Json {
  if (!parsed.has(entry)) {
    const line = entry.content.slice(entry.content.lastIndexOf("\n") + 1);
    parsed.set(entry, parse(entry.content) ?? parse(line) ?? entry.content);
  }
  return parsed.get(entry) ?? null;
}

function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The objects in `data` that have one of `ids` as a value of their own. */
export function recordsNamed(data: Json, ids: string[], depth = 0): Json[] {
  if (typeof data !== "object" || data === null || depth > DEEPEST) return [];
  const values = Object.values(data);
  const isId = (value: Json): boolean => typeof value !== "object" && ids.includes(plainId(String(value)));
  return isObject(data) && values.some(isId) ? [data] : values.flatMap((one) => recordsNamed(one, ids, depth + 1));
}

export function plainId(id: string): string {
  return id.replace("#", "").toLowerCase();
}

/** The words in data that tell what has happened: `"status": "cancelled"`, `"refunded_at": "…"`, `"refunds": [{…}]`. */
export function statesIn(data: Json, grammars: Grammar[]): string[] {
  if (typeof data !== "object" || data === null) return readStates(data, grammars);
  const found = states.get(data) ?? [...new Set(readStates(data, grammars))];
  states.set(data, found);
  return found;
}

function readStates(data: Json, grammars: Grammar[], key = "", depth = 0): string[] {
  if (!data || depth > DEEPEST || (typeof data === "object" ? Object.keys(data).length === 0 : Number(data) === 0))
    return [];
  const isPast = (word: string): boolean => grammars.some((grammar) => grammar.has("participle", word));
  const event = spellOut(key).toLowerCase().match(EVENT_KEY)?.[1];
  const keys = event && (data !== true || isPast(event)) ? [event] : [];
  if (typeof data === "object") {
    const inner = Object.entries(data).flatMap(([name, value]) =>
      readStates(value, grammars, isObject(data) ? name : "", depth + 1),
    );
    return [...keys, ...inner];
  }
  if (typeof data !== "string" || data.length > LONGEST_NOTE) return keys;
  const words = tokensOf(spellOut(data));
  if (grammars.some((grammar) => grammar.has("negation", words.join(" ")))) return [];
  return [...keys, ...words.filter((word) => STATUS_KEY.test(key) || isPast(word))];
}

export function actionsOf(words: string[], grammars: Grammar[]): Action[] {
  return [...new Set(words)].flatMap((word) => grammars.flatMap((grammar) => grammar.actionOf(word) ?? []));
}
