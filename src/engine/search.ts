// Calls a search or a listing without telling the visitor, and tells which of its records match their words.
import type { Card } from "../protocol/card.js";
import { canonical, type Json, type JsonObject } from "../protocol/json.js";
import { read } from "./conversation.js";
import type { KnownTool } from "./known-tool.js";
import { holds, termsOfRecord } from "./pick-record.js";
import type { EngineInput } from "./proposal.js";
import { Reading } from "./reading.js";
import { type Row, recordsIn } from "./records.js";
import type { Slot } from "./slot.js";
import { narrowerQueries } from "./values/phrases.js";

export interface Call {
  tool: string;
  arguments: JsonObject;
}

/** A call that was made without telling the visitor. It has no `data` if it failed. */
export interface Look extends Call {
  data?: Json;
  card?: Card;
}

export interface LookInput extends Pick<EngineInput, "now" | "timeZone" | "language"> {
  /** This turn's looks so far. */
  looks: Look[];
  /** The tools that the visitor may use. */
  usable: Set<string>;
  /** The tools whose results the visitor is told in this turn. */
  called: Set<string>;
  /** How many rounds of calls are left. */
  rounds: number;
}

/** `query` is the visitor's words that a look was made for, even if it searched with fewer. */
export type Found =
  { action: "look"; calls: Call[] } | { action: "found"; looks: Look[]; query: string; isWhole: boolean };

/** How many searches follow one that found nothing. */
const MOST_RETRIES = 4;

/**
 * Searches with the visitor's words. If that finds nothing, it tries fewer of them, and the `others` things that the
 * message names. Those tries leave `spare` rounds for what follows. Gives nothing if no round is left.
 */
export function search(
  tool: KnownTool,
  args: JsonObject,
  others: string[],
  input: LookInput,
  spare: number,
): Found | undefined {
  const query = queryOf(tool, { tool: tool.name, arguments: args });
  const first = looked([{ tool: tool.name, arguments: args }], input);
  if (first?.action !== "found") return first;
  const slot = querySlot(tool);
  if (!slot || first.looks.some((look) => look.data === undefined || !isEmpty(look))) return { ...first, query };
  const fewer = narrowerQueries(new Reading(query, input), tool);
  const queries = [...new Set([...fewer.slice(0, 2), ...others, ...fewer])]
    .filter((one) => one !== query)
    .slice(0, MOST_RETRIES);
  const second = looked(
    queries.map((one) => ({ tool: tool.name, arguments: { ...args, [slot.name]: one } })),
    input,
    spare,
  );
  if (second?.action === "look") return second;
  const full = second?.looks.filter((look) => !isEmpty(look)) ?? [];
  const narrower = full.filter((look) => fewer.includes(queryOf(tool, look)));
  const [other] = full;
  return narrower.length === 0 && other
    ? { action: "found", looks: [other], query: queryOf(tool, other), isWhole: false }
    : { action: "found", looks: narrower, query, isWhole: false };
}

/** The results of calls, or those of them that are still to be made. */
export function looked(calls: Call[], { looks, rounds }: LookInput, spare = 0): Found | undefined {
  const made = calls.map((call) =>
    looks.find((look) => look.tool === call.tool && canonical(look.arguments) === canonical(call.arguments)),
  );
  const left = calls.filter((_, at) => !made[at]);
  if (left.length === 0) return { action: "found", looks: made as Look[], query: "", isWhole: true };
  return rounds > spare ? { action: "look", calls: left } : undefined;
}

export function querySlot({ slots }: KnownTool): Slot | undefined {
  return slots.find(({ kind }) => kind === "query");
}

export function queryOf(tool: KnownTool, call: Call): string {
  return String(call.arguments[querySlot(tool)?.name ?? ""] ?? "");
}

function isEmpty({ data }: Look): boolean {
  return (
    data === undefined ||
    data === null ||
    (typeof data === "object" && recordsIn(data).length === 0 && !(Array.isArray(data) && data.length > 0))
  );
}

/** Whether a record has all the words of a query. The search's own noun is left out: a yoga class need not say "class". */
export function hasAll(record: JsonObject, query: string, input: LookInput, tool?: KnownTool): boolean {
  return shareOf(record, query, input, tool) === 1;
}

function shareOf(record: JsonObject, query: string, input: LookInput, tool?: KnownTool): number {
  const { reading } = read({ content: query }, input);
  const terms = termsOfRecord(record, reading);
  const said = reading.terms(tool?.language ?? reading.language);
  const all = reading.tokens.filter((token) => !token.minor || reading.isCapitalised(token));
  const own = all.filter((token) => !tool?.subject.has(said[reading.tokens.indexOf(token)] ?? ""));
  const words = own.length > 0 ? own : all;
  return words.filter((word) => holds(terms, word, reading)).length / Math.max(1, words.length);
}

export function matching({ data = null }: Look, query: string, input: LookInput, tool?: KnownTool): JsonObject[] {
  return recordsIn(data).filter((record) => hasAll(record, query, input, tool));
}

/** The records of several searches that share most with a query. */
export function nearest(looks: Look[], query: string, input: LookInput, tool: KnownTool): { look: Look; row: Row }[] {
  const all = looks.flatMap((look) =>
    recordsIn(look.data ?? null).map((record, position) => ({
      look,
      row: { record, position, value: null },
      share: shareOf(record, query, input, tool),
    })),
  );
  const best = Math.max(...all.map(({ share }) => share));
  return all.filter(({ share }) => share === best && share > 0);
}
