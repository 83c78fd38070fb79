// Reads the listings from which a slot's value can be picked, and narrows their records to those that are meant.
import type { JsonObject } from "../protocol/json.js";
import type { KnownTool, Source } from "./known-tool.js";
import { type Description, rowsMeant } from "./pick-record.js";
import { MOST_RECORDS, type Row, rowsIn } from "./records.js";
import { type Call, hasAll, type Look, type LookInput, looked, querySlot, search } from "./search.js";
import type { Slot } from "./slot.js";
import { thingsNamed } from "./values/phrases.js";
import { OWN } from "./vocabulary.js";
import { mayMeanAnother } from "./writes/record.js";

/** The value that a request lacks. */
export interface Wanted {
  tool: KnownTool;
  slot: Slot;
  /** The request's other values. */
  known: JsonObject;
  /** What each of its messages says of the record, the latest first. */
  descriptions: Description[];
  /** The request had another record before. */
  isCorrection: boolean;
}

export interface Listed {
  look: Look;
  row: Row;
}

/** `query` is the visitor's words, if the source is a search. With `isWhole`, it was searched for with all of them. */
interface Listing {
  action: "listed";
  records: Listed[];
  query: string;
  isWhole: boolean;
}

/** A public list holds nobody's own records. */
export function usableSources({ tool, slot, descriptions }: Wanted, { usable }: LookInput): Source[] {
  const isNew = tool.actions.has("book") || tool.actions.has("add");
  const isOwn = descriptions.some(({ request: { reading }, adjectives, nouns }) => {
    if (!tool.writes) return reading.acts.own > 0.5 && reading.things.length === 0;
    const leads = [...nouns, ...adjectives].flatMap((word) => reading.before(word, 1));
    return !isNew && leads.some(({ folded }) => OWN.test(folded));
  });
  return tool
    .sourcesOf(slot)
    .filter(({ tool: { name, profile } }) => usable.has(name) && (profile.tiedToVisitor || !isOwn));
}

/** Gives `name` if a search has no words to go by, and nothing if no round is left. */
export function readListings(
  { tool, slot, known, descriptions }: Wanted,
  sources: [Source, ...Source[]],
  input: LookInput,
): Listing | { action: "look"; calls: Call[] } | { action: "name" } | { action: "failed" } | undefined {
  const argumentsFor = ({ slots }: KnownTool): JsonObject =>
    Object.fromEntries(
      Object.entries(known).filter(([name, value]) => value !== null && slots.some((one) => one.name === name)),
    );
  const [{ tool: first }] = sources;
  const wordsSlot = querySlot(first);
  const [thing, ...others] = wordsSlot
    ? descriptions.flatMap(({ request, words, isAnswer }) => thingsNamed(request.reading, words, isAnswer))
    : [];
  if (wordsSlot?.required && !thing) return { action: "name" };
  const spare = tool.writes || tool.profile.confirm ? 0 : 1;
  const calls = sources.map((source) => ({ tool: source.tool.name, arguments: argumentsFor(source.tool) }));
  const found =
    thing && wordsSlot
      ? search(first, { ...argumentsFor(first), [wordsSlot.name]: thing }, others, input, spare)
      : looked(calls, input);
  if (found?.action !== "found") return found;

  const lists = found.looks.map((look) => {
    const source = sources.find((one) => one.tool.name === look.tool) as Source;
    return look.data === undefined ? undefined : rowsIn(look.data, source, slot)?.map((row) => ({ look, row }));
  });
  const records = [...new Map(lists.flatMap((list = []) => list.map((one) => [one.row.value, one]))).values()];
  if (records.length === 0 && lists.includes(undefined)) return { action: "failed" };
  return { action: "listed", records, query: found.query, isWhole: found.isWhole };
}

/**
 * The records that fit what the visitor said. Without `isMeant`, even a single one is only offered. With `unmatched`,
 * they are only the nearest to the visitor's words.
 */
export function narrow(
  { records, query, isWhole }: Listing,
  { tool, descriptions, isCorrection }: Wanted,
  { tool: source }: Source,
  input: LookInput,
): { fitting: Listed[]; isMeant: boolean; unmatched: boolean } {
  const all = records.map(({ row }) => row);
  const whole = query ? all.filter(({ record }) => hasAll(record, query, input, source)) : [];
  let rows = whole.length > 0 ? whole : all;
  // A record is taken unasked only if it is the visitor's own, or if they named it.
  let isMeant = source.profile.tiedToVisitor || whole.length > 0;
  const isNewestFirst = /\b(?:newest|latest|recent) first\b/i.test(source.profile.description);
  // The one that is meant may be in the part of a long list that was not read.
  let isDoubted = all.length >= MOST_RECORDS && !isNewestFirst;
  for (const description of descriptions) {
    const meant = rowsMeant(rows, description, isNewestFirst);
    if (meant && meant.length < rows.length && !query) isMeant = true;
    const [row, another] = meant ?? [];
    if (tool.writes && (!row || (!another && mayMeanAnother(row, description, tool, isCorrection)))) isDoubted = true;
    rows = meant ?? rows;
    if (!another) break;
  }
  const named = rows.filter(
    ({ record }) => query && Object.values(record).some((value) => String(value).toLowerCase() === query.toLowerCase()),
  );
  const fitting = named.length === 1 ? named : rows;
  return {
    fitting: records.filter(({ row }) => fitting.includes(row)),
    isMeant: isMeant && (query !== "" || !isDoubted),
    unmatched: query !== "" && whole.length === 0 && !isWhole,
  };
}
