// Finds the listing or the search from which a visitor can pick a parameter's value.
import { wordsOfName } from "../extract/parameter-kind.js";
import { isKnownToVisitors, shapeOf } from "../extract/shape.js";
import { isIndex, parsePath } from "../tool/path.js";
import { hasTerm, type KnownTool, type Source, type Toolset } from "./known-tool.js";
import type { Slot } from "./slot.js";

/** Where names do not tell which listing has a record, this many are read. */
const MOST_GUESSES = 3;

/** A visitor's own records come only from listings that are tied to the visitor. Public ones give what is on offer. */
export function findSources(tool: KnownTool, slot: Slot, toolset: Toolset): Source[] {
  if (slot.list) return [];
  const isAllowed = ({ profile }: KnownTool): boolean =>
    !profile.confirm && (profile.tiedToVisitor || (!profile.verifiedOnly && !isOwnRecord(tool, slot)));
  for (const { tool: name, path } of tool.profile.valueSources?.[slot.name] ?? []) {
    const source = toolset.named(name);
    const same = source?.slots.find((other) => other.name === slot.name && other.required);
    // A `from` rule often names the lookup of that very record, which has to be found elsewhere.
    if (source && same) return source.sourcesOf(same);
    if (source && isAllowed(source) && canCall(source, tool, slot))
      return [{ tool: source, path: parsePath(path).filter((key) => !isIndex(key)), loose: true }];
  }
  // A postcode and a country's code are identifiers too, but name no record.
  const isFirst = slot === tool.slots.find(({ kind }) => kind === slot.kind);
  const namesRecord = isFirst || slot.schema["x-in"] === "path" || /\b(?:id|sku|ref)$/.test(wordsOfName(slot.name));
  if ((slot.kind !== "identifier" && slot.kind !== "phone") || !namesRecord) return [];

  const all = toolset.listings().filter((one) => one !== tool && isAllowed(one) && canCall(one, tool, slot));
  const own = all.filter(({ profile, searches }) => profile.tiedToVisitor && !searches);
  const open = all.filter(({ profile }) => !profile.tiedToVisitor);
  const description = slot.schema.description ?? "";
  const has = (terms: Set<string>, nouns: Set<string>): boolean => [...nouns].some((noun) => hasTerm(terms, noun));

  const steps = [
    all.filter(({ name }) =>
      new RegExp(`\\b${name.includes("_") ? "" : "(?:from|by|in|see) (?:the )?"}${name}\\b`).test(description),
    ),
    ...[
      slot.nouns,
      ...(isFirst && (slot.nouns.size === 0 || slot.schema["x-in"] === "path") ? [tool.subject] : []),
    ].flatMap((nouns) => [
      own.filter(({ subject }) => has(subject, nouns)),
      open.filter(({ subject }) => has(subject, nouns)),
      open.filter(({ searches, terms }) => searches && (has(terms, nouns) || /\bsearch\b/i.test(description))),
      own.filter(({ terms }) => isOwnRecord(tool, slot) && has(terms, nouns)),
    ]),
  ];
  // An internal id of something on offer can only come from the search.
  const searches = open.filter((one) => one.searches && !tool.writes && !isKnownToVisitors(slot.schema));
  const found = steps.find((step) => step.length > 0) ?? (searches.length === 1 && slot.required ? searches : []);
  // Of `list_orders` and `list_order_returns`, the first lists orders.
  const [best, second] = found.toSorted((a, b) => rankOf(a) - rankOf(b));
  if (best && (!second || rankOf(best) < rankOf(second))) return [{ tool: best, loose: true }];
  const { prefixes, pattern } = shapeOf(slot.schema);
  const guesses = best ? found : isFirst && tool.profile.verifiedOnly && (pattern || prefixes.length > 0) ? own : [];
  return guesses.slice(0, MOST_GUESSES).map((guess) => ({ tool: guess, loose: false }));
}

/** A search comes before a list of everything. */
function rankOf({ subject, searches }: KnownTool): number {
  return subject.size - Number(searches) / 2;
}

/** Whether a slot names something of the visitor's, such as an order, and not something on offer, such as a product. */
function isOwnRecord({ profile, writes, actions }: KnownTool, slot: Slot): boolean {
  if (!writes) return profile.tiedToVisitor;
  if (actions.has("end") || actions.has("return") || actions.has("hold")) return true;
  return slot.schema["x-in"] === "path" && !actions.has("book") && !actions.has("add");
}

/** It needs only the visitor's words, or other values of the same request. */
function canCall(source: KnownTool, tool: KnownTool, slot: Slot): boolean {
  const isKnown = ({ name }: Slot): boolean => name !== slot.name && tool.slots.some((other) => other.name === name);
  return source.slots.every((other) => !other.required || other.kind === "query" || isKnown(other));
}
