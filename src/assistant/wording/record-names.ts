import { wordsOfName } from "../../extract/parameter-kind.js";
import type { History, ToolEntry } from "../../protocol/history.js";
import { isObject, type Json, type JsonObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { Confirmation } from "../../protocol/turn-event.js";

/** An id, with the kind of thing that it identifies: `line` for `line_id`, and for the `id` of an element of `lines`. */
interface Id {
  kind: string;
  value: string;
}

/** An id that stood beside a name. `within` has the other ids of its record, of the records around it, and of the call. */
interface Named extends Id {
  name?: string;
  within: Id[];
}

const ID_KEY = /^(?:(.*) )?(id|uuid|sku|number|code|ref|reference)s?$/;
const NAME_KEYS = ["name", "title", "display name", "label"];
/** Keys that only wrap a response, and do not say what is in it. */
const WRAPPER = /^(?:data|results?|records|items|nodes?|edges)$/;
const QUALIFIER = / (?:at|by|for|from|in|of|on|to|with) .*/;
/** An id that two kinds of record would hardly share. Short numbers count lines, orders and much else. */
const DISTINCTIVE = /^(?=.*\d)(?:(?=.*\p{L}).{5}|.{8})/u;
const LONGEST_NAME = 80;
const DEEPEST = 12;

const namedByEntry = new WeakMap<ToolEntry, Named[]>();

/**
 * Gives the name that stood beside an id in earlier results, by the id's path in a call's arguments. A wrong name would
 * get a wrong call approved, so there is none unless every record that the id could mean has the same one.
 */
export function recordNames(history: History, call: Confirmation): (path: string[]) => string | undefined {
  const byValue = new Map<string, Named[]>();
  for (const entry of history) {
    if (entry.role !== "tool" || entry.code) continue;
    for (const named of namedIn(entry)) {
      const same = byValue.get(named.value) ?? [];
      byValue.set(named.value, same);
      same.push(named);
    }
  }
  return (path) => {
    const { id, others } = idAt(call, path);
    if (!id) return undefined;
    const isDistinctive = DISTINCTIVE.test(id.value);
    const possible = (byValue.get(id.value) ?? []).filter(
      (named) => (isDistinctive || named.kind === id.kind) && !others.some((other) => isElsewhere(named, other)),
    );
    const names = new Set(possible.map(({ name }) => name).filter((name) => name || !isDistinctive));
    // Line 2 of the only order that was looked up need not be line 2 of this one.
    const isPlaced = isDistinctive || possible.some(({ within }) => others.every((other) => has(within, other)));
    return names.size === 1 && isPlaced ? [...names][0] : undefined;
  };
}

function has(ids: Id[], { kind, value }: Id): boolean {
  return ids.some((id) => id.value === value && (id.kind === kind || DISTINCTIVE.test(value)));
}

/** Whether a record lies in another order, say, than the one that the call names. */
function isElsewhere({ kind, within }: Named, other: Id): boolean {
  return kind !== other.kind && within.some((id) => id.kind === other.kind) && !has(within, other);
}

/** The id at a path of the arguments, and the ids that stand beside it or further out. */
function idAt({ tool, arguments: args }: Confirmation, path: string[]): { id?: Id; others: Id[] } {
  const others: Id[] = [];
  let [value, holder, field]: [Json | undefined, string, string] = [args, "", tool];
  for (const key of path) {
    if (isObject(value)) {
      [holder, field] = [kindOf(field), key];
      const { [key]: _, ...beside } = value;
      others.push(...idsOf(beside, holder));
    }
    value = (value as JsonObject)[key];
  }
  return { id: idsOf({ [field]: value ?? null }, holder)[0], others };
}

/** The ids among a record's own fields. A bare `id` is of the record's kind. */
function idsOf(record: JsonObject, ownKind: string): Id[] {
  return Object.entries(record).flatMap(([key, value]) => {
    const [, thing, suffix] = ID_KEY.exec(wordsOfName(key)) ?? [];
    if (!suffix || (typeof value !== "string" && typeof value !== "number")) return [];
    // Order number 7 may be another order than the one whose id is 7.
    return { kind: `${thing ? kindOf(thing) : ownKind} ${suffix}`, value: String(value) };
  });
}

/** What a name is about: "clinic" in `find_clinic_by_doctor`. */
function nounOf(name: string): string {
  return wordsOfName(name).replace(QUALIFIER, "").split(" ").at(-1) ?? "";
}

/** That noun in the singular. */
function kindOf(name: string): string {
  return nounOf(name)
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x)es$|(?<!s)s$/, "");
}

function namedIn(entry: ToolEntry): Named[] {
  const known = namedByEntry.get(entry);
  if (known) return known;
  const { content, call } = entry;
  const found: Named[] = [];
  const toolKind = kindOf(call?.tool ?? "");
  // The list from `list_orders` holds orders. One from `get_cart` holds no carts.
  const listsKind = nounOf(call?.tool ?? "") !== toolKind;
  const visit = (value: Json, kind: string, around: Id[], depth: number): void => {
    if (typeof value !== "object" || value === null || depth > DEEPEST) return;
    if (Array.isArray(value)) {
      for (const element of value) visit(element, kind, around, depth + 1);
      return;
    }
    const ids = idsOf(value, kind);
    const within = [...around, ...ids];
    for (const id of ids) {
      const isOwn = id.kind.startsWith(`${kind} `);
      const name = nameIn(value, id, isOwn);
      if (name || isOwn) found.push({ ...id, name, within });
    }
    for (const [key, inner] of Object.entries(value)) {
      const wraps = WRAPPER.test(key) && ids.length === 0 && (listsKind || !Array.isArray(inner));
      visit(inner, wraps ? kind : kindOf(key), within, depth + 1);
    }
  };
  // The data is the last line. The owner's description may come before it.
  const data = parseJson(content.slice(content.lastIndexOf("\n") + 1)) ?? null;
  visit(data, listsKind || !Array.isArray(data) ? toolKind : "", idsOf(call?.arguments ?? {}, toolKind), 0);
  namedByEntry.set(entry, found);
  return found;
}

/** `product_name` names `product_id`. A plain `name` names only the record's own id, and not the `order_id` of a line. */
function nameIn(record: JsonObject, { kind, value }: Id, isOwn: boolean): string | undefined {
  const fields = new Map(Object.entries(record).map(([key, field]) => [wordsOfName(key), field]));
  const [thing] = kind.split(" ");
  const name = [...NAME_KEYS.map((key) => `${thing} ${key}`), ...(isOwn ? NAME_KEYS : [])]
    .map((key) => fields.get(key))
    .find((field) => typeof field === "string" && field.trim() !== "" && field !== value);
  if (typeof name !== "string") return undefined;
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME).toWellFormed()}…` : name;
}
