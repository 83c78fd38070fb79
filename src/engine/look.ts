// Looks at a business's data where a message alone does not settle a call: in a listing, or with a search.
import { isKnownToVisitors } from "../extract/shape.js";
import type { Card } from "../protocol/card.js";
import type { Question } from "../protocol/history.js";
import { canonical, type Json, type JsonObject } from "../protocol/json.js";

import { read } from "./conversation.js";
import { carryOn, knownIn } from "./fill.js";
import type { KnownTool, Source } from "./known-tool.js";
import { describe, holds, rowsMeant, termsOfRecord } from "./pick-record.js";
import type { EngineInput, Move, Option, Proposal } from "./proposal.js";
import type { Knowhow } from "./propose.js";
import { Reading } from "./reading.js";
import { type Row, recordsIn, rowsIn } from "./records.js";
import { settle } from "./settle.js";
import type { Slot } from "./slot.js";

import { nameWords, narrowerQueries, thingsNamed } from "./values/phrases.js";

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
  /** How many rounds of calls are left. */
  rounds: number;
}

/** A record to pick, with the request that picking it goes on with. */
export interface RecordChoice {
  look: Look;
  row: Row;
  request: Call;
}

export type Step = Action & {
  /** The records that the engine has taken for a write, which the visitor is to see. */
  taken?: (RecordChoice & { question: Question })[];
};

type Action =
  | Move
  | { action: "look"; calls: Call[] }
  /** The engine is still not sure, but a search has shown that `first` are worth offering. */
  | { action: "none"; intent: "other"; first: Option[] }
  /** A look is the answer. */
  | { action: "show"; look: Look }
  /** With `unmatched`, they are only the nearest to what the visitor named. */
  | { action: "pick"; question?: Question; records: RecordChoice[]; unmatched?: true }
  /** The value is an internal id, so the visitor is asked for the thing's name. */
  | { action: "name"; question: Question }
  | { action: "not_found" };

/** `query` is the visitor's words that a look was made for, even if it searched with fewer. */
type Found = { action: "look"; calls: Call[] } | { action: "found"; looks: Look[]; query: string; isWhole: boolean };

/** How many searches follow one that found nothing. */
const MOST_RETRIES = 4;
/** The least chance that a message is about the catalogue for it to be searched. */
const WORTH_A_LOOK = 0.1;

/** The next step for a proposal, given the looks so far. It changes nothing. */
export function nextStep(proposal: Proposal, input: LookInput, knowhow: Knowhow): Step {
  if (proposal.action === "none" && proposal.intent === "other") return lookBeforeDeclining(proposal, input, knowhow);
  const tool = proposal.action === "call" || proposal.action === "ask" ? knowhow.tool(proposal.tool) : undefined;
  if (!tool || !input.usable.has(tool.name)) return proposal;
  const step = stepFor(tool, proposal, proposal.said, input);
  const { replaces } = proposal;
  if (replaces && tool.writes && step.action !== "look") {
    // "No, keep the tent" names the same record, and takes the request back.
    const [taken] = step.taken ?? [];
    if (taken ? taken.row.value === replaces.value : replaces.isHint) return { action: "none", intent: "noted" };
  }
  if (step.action !== "not_found" || !proposal.isPicked) return step;
  // The visitor wants this tool, and the words that were searched for were only a guess.
  const slot =
    querySlot(tool)?.name ?? (proposal.action === "ask" && tool.kind === "detail" ? proposal.missing[0] : undefined);
  return slot ? { action: "name", question: { tool: tool.name, missing: [slot], arguments: {} } } : step;
}

function stepFor(tool: KnownTool, move: Move, said: string[], input: LookInput): Step {
  if (move.action === "call" && tool.kind === "search" && !tool.profile.confirm)
    return searchStep(tool, move, said, input);
  const slot = move.action === "ask" ? tool.slots.find(({ name }) => name === move.missing[0]) : undefined;
  return (move.action === "ask" && slot && recordStep(tool, slot, move, said, input)) || move;
}

/** The engine is not sure, but the message names something that the catalogue really has. */
function lookBeforeDeclining(proposal: Proposal, input: LookInput, knowhow: Knowhow): Step {
  const toolOf = (option: Option): KnownTool | undefined => ("tool" in option ? knowhow.tool(option.tool) : undefined);
  const isCatalogue = (option: Option): boolean => /search|detail/.test(toolOf(option)?.kind ?? "");
  const fitting = proposal.options.filter(isCatalogue);
  const chance = fitting.reduce((sum, one) => sum + one.chance, 0);
  const [best = { tool: proposal.search ?? "", chance: 0 }] = fitting;
  const tool = toolOf(best);
  if (!tool || !input.usable.has(tool.name) || (chance < WORTH_A_LOOK && !proposal.search)) return proposal;
  const request = read({ content: proposal.said.at(-1) ?? "" }, input);
  const step = stepFor(tool, settle(tool, carryOn(tool, request)), proposal.said, input);
  if (step.action === "look") return step;
  const isMatch =
    step.action === "show"
      ? matching(step.look, queryOf(tool, step.look), input, tool).length > 0
      : (step.action === "pick" && !step.unmatched) || (step.action === "call" && input.looks.length > 0);
  if (!isMatch) return proposal;
  // A match says that the message is about the catalogue, unless something else is much likelier.
  const rival = proposal.options.find((option) => !isCatalogue(option))?.chance ?? 0;
  if (request.reading.acts.own < 0.3 && chance >= WORTH_A_LOOK && best.chance >= chance / 2 && chance > rival / 2)
    return step;
  return { action: "none", intent: "other", first: fitting.length > 0 ? fitting : [best] };
}

function searchStep(tool: KnownTool, call: Call, said: string[], input: LookInput): Step {
  const { reading } = read({ content: said.at(-1) ?? "" }, input);
  const found = search(tool, call.arguments, thingsNamed(reading, nameWords(reading, tool)), input, 0);
  if (!found) return { action: "call", ...call, clear: false, certain: false };
  if (found.action === "look") return found;
  const { looks, query, isWhole } = found;
  const look = isWhole
    ? looks[0]
    : looks.find((one) => matching(one, query, input, tool).length === recordsIn(one.data ?? null).length);
  if (look) return { action: "show", look };
  const slot = querySlot(tool);
  const records = nearest(looks, query, input, tool).flatMap(({ look, row }) => {
    const name = look.card?.items?.[row.position]?.title;
    return name && slot
      ? { look, row, request: { tool: tool.name, arguments: { ...call.arguments, [slot.name]: name } } }
      : [];
  });
  return records.length > 0 ? { action: "pick", records, unmatched: true } : { action: "not_found" };
}

/**
 * Searches with the visitor's words. If that finds nothing, it tries fewer of them, and the `others` things that the
 * message names. `spare` rounds are kept for what follows. Gives nothing if there is no round for it.
 */
function search(
  tool: KnownTool,
  args: JsonObject,
  others: string[],
  input: LookInput,
  spare: number,
): Found | undefined {
  const query = queryOf(tool, { tool: tool.name, arguments: args });
  const first = looked([{ tool: tool.name, arguments: args }], input, spare);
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

function looked(calls: Call[], { looks, rounds }: LookInput, spare: number): Found | undefined {
  const made = calls.map((call) =>
    looks.find((look) => look.tool === call.tool && canonical(look.arguments) === canonical(call.arguments)),
  );
  const left = calls.filter((_, at) => !made[at]);
  if (left.length === 0) return { action: "found", looks: made as Look[], query: "", isWhole: true };
  return rounds > spare ? { action: "look", calls: left } : undefined;
}

/** Fills a slot from its listing. Gives nothing where that cannot be done, and the value has to be asked for. */
function recordStep(tool: KnownTool, slot: Slot, asked: Question, said: string[], input: LookInput): Step | undefined {
  const requests = said.map((content) => read({ content }, input));
  // A public list holds nobody's own records.
  const isOwn = !tool.writes && requests.some(({ reading }) => reading.acts.own > 0.5 && reading.things.length === 0);
  const sources = tool
    .sourcesOf(slot)
    .filter(({ tool: source }) => input.usable.has(source.name) && (source.profile.tiedToVisitor || !isOwn));
  const [source] = sources;
  const question = { tool: tool.name, missing: asked.missing, arguments: asked.arguments };
  if (!source) return undefined;
  const descriptions = requests
    .map((request, at) =>
      describe(request.reading, tool, slot, at === 0 ? carryOn(tool, request).latest.used : [], at > 0),
    )
    .reverse();
  const argumentsFor = ({ tool: { slots } }: Source): JsonObject =>
    Object.fromEntries(
      Object.entries(asked.arguments ?? {}).filter(
        ([name, value]) => value !== null && slots.some((one) => one.name === name),
      ),
    );

  // A write needs no round until it is approved.
  const spare = tool.profile.confirm ? 0 : 1;
  const wordsSlot = querySlot(source.tool);
  const [thing, ...others] = wordsSlot
    ? descriptions.flatMap(({ reading, words }, at) => thingsNamed(reading, words, at < said.length - 1))
    : [];
  if (wordsSlot?.required && !thing) return { action: "name", question };
  const found =
    thing && wordsSlot
      ? search(source.tool, { ...argumentsFor(source), [wordsSlot.name]: thing }, others, input, spare)
      : looked(
          sources.map((one) => ({ tool: one.tool.name, arguments: argumentsFor(one) })),
          input,
          spare,
        );
  if (found?.action !== "found") return found;

  const { query } = found;
  const lists = found.looks.flatMap((look) => {
    const own = sources.find((one) => one.tool.name === look.tool) as Source;
    const rows = look.data === undefined ? undefined : rowsIn(look.data, own, slot);
    return rows ? { look, rows, own } : [];
  });
  if (lists.length < found.looks.length && lists.every(({ rows }) => rows.length === 0)) return undefined;
  const all = new Map(lists.flatMap(({ look, rows }) => rows.map((row) => [row.value, { look, row }] as const)));
  // A listing may leave out an old record, whose number the visitor can still give.
  if (all.size === 0)
    return query || (source.loose && !isKnownToVisitors(slot.schema)) ? { action: "not_found" } : undefined;

  let rows = [...all.values()].map(({ row }) => row);
  let unmatched = false;
  if (query) {
    const whole = rows.filter(({ record }) => hasAll(record, query, input, source.tool));
    unmatched = whole.length === 0 && !found.isWhole;
    if (whole.length > 0) rows = whole;
  }
  const isNewestFirst = /\b(?:newest|latest|recent) first\b/i.test(source.tool.profile.description);
  const isTied = source.tool.profile.tiedToVisitor;
  // A record is taken unasked only if it is the visitor's own, or if they named it.
  let isMeant = isTied || (!!query && rows.every(({ record }) => hasAll(record, query, input, source.tool)));
  for (const description of descriptions) {
    const meant = rowsMeant(rows, description, isNewestFirst);
    if (!meant && tool.writes && !query) isMeant = false;
    if (meant && meant.length < rows.length && !query) isMeant = true;
    rows = meant ?? rows;
    if (rows.length === 1 || !meant) break;
  }
  const named = query
    ? rows.filter(({ record }) =>
        Object.values(record).some((value) => String(value).toLowerCase() === query.toLowerCase()),
      )
    : [];
  if (named.length === 1) rows = named;

  const requestFor = ({ value }: Row): Call => ({
    tool: tool.name,
    arguments: { ...asked.arguments, [slot.name]: value },
  });
  const records = rows.map((row) => ({ look: all.get(row.value)?.look as Look, row, request: requestFor(row) }));
  const [taken] = records;
  if (taken && records.length === 1 && isMeant && !unmatched) {
    const next = stepFor(tool, settle(tool, knownIn(tool, { missing: [], ...taken.request }, true)), said, input);
    return tool.writes ? { ...next, taken: [{ ...taken, question }, ...(next.taken ?? [])] } : next;
  }
  return { action: "pick", question, records, ...(unmatched && { unmatched }) };
}

function querySlot({ slots }: KnownTool): Slot | undefined {
  return slots.find(({ kind }) => kind === "query");
}

function queryOf(tool: KnownTool, call: Call): string {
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
function hasAll(record: JsonObject, query: string, input: LookInput, tool?: KnownTool): boolean {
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

function matching({ data = null }: Look, query: string, input: LookInput, tool?: KnownTool): JsonObject[] {
  return recordsIn(data).filter((record) => hasAll(record, query, input, tool));
}

/** The records of several searches that share most with a query. */
function nearest(looks: Look[], query: string, input: LookInput, tool: KnownTool): { look: Look; row: Row }[] {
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
