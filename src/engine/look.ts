// Looks at a business's data where a message alone does not settle a call: in a listing, or with a search.
import { isKnownToVisitors } from "../extract/shape.js";
import type { Question } from "../protocol/history.js";
import { read } from "./conversation.js";
import { carryOn, knownIn } from "./fill.js";
import type { KnownTool } from "./known-tool.js";
import { type Listed, narrow, readListings, usableSources, type Wanted } from "./listing.js";
import { describe } from "./pick-record.js";
import type { Move, Option, Proposal } from "./proposal.js";
import type { Knowhow } from "./propose.js";
import { recordsIn } from "./records.js";
import { type Call, type Look, type LookInput, matching, nearest, queryOf, querySlot, search } from "./search.js";
import { settle } from "./settle.js";
import type { Slot } from "./slot.js";
import { nameWords, thingsNamed } from "./values/phrases.js";

/** A record to pick, with the request that picking it goes on with. */
export interface RecordChoice extends Listed {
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
  | { action: "not_found" }
  /** The listing could not be read, and the visitor cannot know the value. */
  | { action: "failed" };

/** What the visitor said of a request, and the value that they want to replace in it. */
type Wish = Pick<Proposal, "said" | "replaces">;

/** The least chance that a message is about the catalogue for it to be searched. */
const WORTH_A_LOOK = 0.1;

/** The next step for a proposal, given the looks so far. It changes nothing. */
export function nextStep(proposal: Proposal, input: LookInput, knowhow: Knowhow): Step {
  if (proposal.action === "none" && proposal.intent === "other") return lookBeforeDeclining(proposal, input, knowhow);
  const tool = proposal.action === "call" || proposal.action === "ask" ? knowhow.tool(proposal.tool) : undefined;
  if (!tool || !input.usable.has(tool.name)) return proposal;
  const step = stepFor(tool, proposal, proposal, input);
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

function stepFor(tool: KnownTool, move: Move, wish: Wish, input: LookInput): Step {
  if (move.action === "call" && tool.kind === "search" && !tool.profile.confirm)
    return searchStep(tool, move, wish.said, input);
  const slot = move.action === "ask" ? tool.slots.find(({ name }) => name === move.missing[0]) : undefined;
  return (move.action === "ask" && slot && recordStep(tool, slot, move, wish, input)) || move;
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
  const step = stepFor(tool, settle(tool, carryOn(tool, request)), proposal, input);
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

/** Fills a slot from its listing. Gives nothing where that cannot be done, and the value has to be asked for. */
function recordStep(tool: KnownTool, slot: Slot, asked: Question, wish: Wish, input: LookInput): Step | undefined {
  const descriptions = wish.said
    .map((content) => read({ content }, input))
    .map((request, at) => describe(request, tool, slot, at === 0 ? carryOn(tool, request).latest.used : [], at > 0))
    .reverse();
  const wanted: Wanted = { tool, slot, known: asked.arguments ?? {}, descriptions, isCorrection: !!wish.replaces };
  const question = { tool: tool.name, missing: asked.missing, arguments: asked.arguments };
  const [source, ...others] = usableSources(wanted, input);
  // A listing may be paused, fail or leave out an old record, whose number the visitor can still give.
  const isInternal = tool.sourcesOf(slot).some(({ loose }) => loose) && !isKnownToVisitors(slot.schema);
  const isPaused = tool
    .sourcesOf(slot)
    .every(({ tool: one }) => !input.usable.has(one.name) && !one.profile.verifiedOnly);
  if (!source) return isInternal && isPaused ? { action: "failed" } : undefined;
  const listing = readListings(wanted, [source, ...others], input);
  if (!listing || listing.action === "look") return listing;
  if (listing.action === "name") return { action: "name", question };
  if (listing.action === "failed") return isInternal ? listing : undefined;
  if (listing.records.length === 0) return listing.query || isInternal ? { action: "not_found" } : undefined;

  const { fitting, isMeant, unmatched } = narrow(listing, wanted, source, input);
  const records = fitting.map((one) => ({
    ...one,
    request: { tool: tool.name, arguments: { ...asked.arguments, [slot.name]: one.row.value } },
  }));
  const [taken, another] = records;
  if (taken && !another && isMeant && !unmatched) {
    const next = stepFor(tool, settle(tool, knownIn(tool, { missing: [], ...taken.request }, true)), wish, input);
    // With no round left to go on, picking the record starts a new turn.
    if (input.rounds > 0 || !needsRound(tool, next, input))
      return tool.writes ? { ...next, taken: [{ ...taken, question }, ...(next.taken ?? [])] } : next;
  }
  return { action: "pick", question, records, ...(unmatched && { unmatched }) };
}

/** A write needs no round until it is approved. */
function needsRound(tool: KnownTool, step: Step, { called }: LookInput): boolean {
  if (step.action === "call") return !tool.writes && !tool.profile.confirm && !called.has(tool.name);
  const slot = step.action === "ask" ? tool.slots.find(({ name }) => name === step.missing[0]) : undefined;
  return slot !== undefined && tool.sourcesOf(slot).length > 0;
}
