import type { Proposal } from "../../engine/index.js";
import type { History, Question } from "../../protocol/history.js";
import type { Query } from "../../search/search-index.js";
import type { ToolProfile } from "../../tool/profile.js";
import { toolsInUse } from "../history/read.js";
import { sourcesIn } from "../history/sources.js";
import type { Passage } from "../knowledge/index.js";
import type { TurnState } from "./state.js";

/** Below this the engine's choice of tool is a guess, and a passage that matches is the better answer. */
export const GOOD_FIT = 0.6;

const SLOTS = 12;
/** However long the conversation, the message's own best matches keep a few slots. */
const MOST_IN_USE = 8;

/** What a turn has to work with. */
export interface Binding {
  /** Tools and events, in the order of their definitions, so that the prompt changes as little as it can. */
  bound: ToolProfile[];
  /** Tools that the visitor could use once verified. No model sees them. */
  hidden: ToolProfile[];
  /** The earlier conversation, without the results of hidden tools. */
  earlier: History;
  passages: Passage[];
  /** The built-in engine's reading of the message. */
  proposal?: Proposal;
}

export async function bind(turn: TurnState, embeddingMs?: number): Promise<Binding> {
  const { setup, survey, trace, context } = turn;
  // After an approval there is no question to look up: the "yes" has been dealt with.
  const text = turn.claimed ? "" : turn.text;
  await setup.prepared;
  const query = { text, vector: text ? await setup.vectors?.of(text, embeddingMs) : undefined };
  const usable = [...survey.offered, ...setup.events];
  const locked = survey.withheld.filter(({ reason }) => reason === "unverified").map(({ tool }) => tool);
  const places = Math.max(usable.length, locked.length) > SLOTS ? placesOf(turn, query) : undefined;
  const bound = shortlist(usable, places);
  const hidden = shortlist(locked, places);
  const earlier = withoutResultsOf(locked, turn.earlier);
  const passages = text ? setup.knowledge.search(query) : [];
  const candidates = [...bound.filter(({ name }) => setup.tools.has(name)), ...hidden];
  const proposal = text
    ? setup.engine.propose({
        ...context,
        ...query,
        now: turn.now,
        candidates,
        messages: sourcesIn(earlier),
        asked: openQuestion(turn),
      })
    : undefined;

  trace.bound = bound.map(({ name }) => name);
  for (const tool of usable) if (!bound.includes(tool)) trace.withheld.push({ tool: tool.name, reason: "no_slot" });
  trace.passages = passages.map(({ title, score }) => ({ title, score }));
  if (proposal) {
    const { action, confidence, reason } = proposal;
    const tool = action === "none" ? undefined : proposal.tool;
    trace.engine = {
      action,
      ...(tool && { tool }),
      certain: action === "call" && proposal.certain,
      confidence,
      reason,
    };
  }
  return { bound, hidden, earlier, passages, proposal };
}

/** A request for approval counts as one, so that "yes, but on Tuesday" can amend the call. */
function openQuestion({ standing }: TurnState): Question | undefined {
  const approval = standing?.approval;
  return approval ? { tool: approval.tool, missing: [], arguments: approval.arguments } : standing?.asked;
}

/** Each tool's place in the queue for a slot: those in use, then the best matches. */
function placesOf({ setup, history, entries, standing }: TurnState, query: Query): Map<string, number> {
  const offered = standing?.offer === "ticket" && setup.handoff?.ticketTool ? [setup.handoff.ticketTool] : [];
  const inUse = [...offered, ...toolsInUse(history.concat(entries))].slice(0, MOST_IN_USE);
  const queue = new Set([...inUse, ...setup.engine.rank(query).map(({ name }) => name)]);
  return new Map(Array.from(queue, (name, place) => [name, place]));
}

function shortlist(tools: ToolProfile[], places: Map<string, number> | undefined): ToolProfile[] {
  if (!places || tools.length <= SLOTS) return tools;
  const placeOf = ({ name, scope }: ToolProfile): number =>
    (places.get(name) ?? 0) - (scope === "screen" ? places.size : 0);
  const queue = tools.map((tool) => ({ tool, place: placeOf(tool) })).sort((a, b) => a.place - b.place);
  const chosen = new Set(queue.slice(0, SLOTS).map(({ tool }) => tool));
  return tools.filter((tool) => chosen.has(tool));
}

function withoutResultsOf(tools: ToolProfile[], history: History): History {
  if (tools.length === 0) return history;
  const names = new Set(tools.map(({ name }) => name));
  return history.filter((entry) => entry.role !== "tool" || !entry.call || !names.has(entry.call.tool));
}
