import type { History } from "../../protocol/history.js";
import type { Query } from "../../search/search-index.js";
import type { ToolProfile } from "../../tool/profile.js";
import { toolsInUse } from "../history/read.js";
import type { TurnFacts } from "../turn-view.js";

const SLOTS = 12;
/** However long the conversation, the message's own best matches keep a few slots. */
const MOST_IN_USE = 8;
/** How many tools a change of subject, or a model's own search, brings in. */
const MOST_NEW = 6;
/** A message that matches no tool better than this says nothing about which is needed. */
const LEAST_MATCH = 0.1;
const RECENT_MESSAGES = 6;
/** A message counts this much of the one after it. */
const FADE = 0.8;
/** A long reply says at its end what it proposes. */
const LAST_CHARACTERS = 300;

/** The tools that the model was last offered, if it could not be offered all. */
export function lastSlots(history: History): string[] {
  const entry = history.findLast((one) => one.role === "assistant" && one.slots);
  return (entry?.role === "assistant" && entry.slots) || [];
}

/**
 * Chooses twelve of more tools. Pinned ones come first, then the screen's own, then those in use, and then the best
 * matches for the message and the conversation before it.
 */
export class Shortlist {
  readonly #turn: TurnFacts;
  readonly #conversation: History;
  readonly #query: Query;
  #relevance: Map<string, number> | undefined;

  constructor(turn: TurnFacts, conversation: History, query: Query) {
    this.#turn = turn;
    this.#conversation = conversation;
    this.#query = query;
  }

  best(tools: ToolProfile[]): ToolProfile[] {
    return this.#choose(tools, [], [], []);
  }

  /**
   * The same tools as in the last turn, since any change makes a provider charge for the whole prompt again. Only a tool
   * that the engine wants, or one that matches the message better than all of them, takes a slot from another.
   */
  steady(tools: ToolProfile[], wanted: string | undefined): ToolProfile[] {
    if (tools.length <= SLOTS) return tools;
    const usable = new Set(tools.map(({ name }) => name));
    const kept = lastSlots(this.#conversation).filter((name) => usable.has(name));
    if (kept.length === 0) return this.best(tools);
    const matches = this.#turn.setup.engine.rank(this.#query).filter(({ name }) => usable.has(name));
    const better = matches.slice(
      0,
      matches.findIndex(({ name, score }) => score < LEAST_MATCH || kept.includes(name)),
    );
    return this.#choose(
      tools,
      wanted ? [wanted] : [],
      better.slice(0, MOST_NEW).map(({ name }) => name),
      kept,
    );
  }

  /** Changes `bound` to hold the best of the other tools for what a model says it needs. */
  including(tools: ToolProfile[], bound: ToolProfile[], need: Query): ToolProfile[] {
    const others = new Set(tools.filter((tool) => !bound.includes(tool)).map(({ name }) => name));
    const found = this.#turn.setup.engine.rank(need).filter(({ name }) => others.has(name));
    return this.#choose(
      tools,
      found.slice(0, MOST_NEW).map(({ name }) => name),
      [],
      bound.map(({ name }) => name),
    );
  }

  #choose(tools: ToolProfile[], needed: string[], matching: string[], kept: string[]): ToolProfile[] {
    if (tools.length <= SLOTS) return tools;
    const { waiting, setup } = this.#turn;
    const offered = waiting.for === "choice" && waiting.offer === "ticket" ? (setup.handoff?.ticketTool ?? []) : [];
    const inUse = [offered, toolsInUse(this.#conversation)].flat().slice(0, MOST_IN_USE);
    this.#relevance ??= this.#weigh();
    const relevance = this.#relevance;
    const ranked = tools.toSorted((a, b) => (relevance.get(b.name) ?? 0) - (relevance.get(a.name) ?? 0));
    const named = (names: string[]): ToolProfile[] => ranked.filter(({ name }) => names.includes(name));
    const queue = new Set([
      ...named(needed).slice(0, 1),
      ...ranked.filter(({ pinned }) => pinned),
      ...ranked.filter(({ scope }) => scope === "screen"),
      ...named(needed),
      ...named(inUse),
      ...named(matching),
      ...named(kept),
      ...ranked,
    ]);
    const chosen = new Set([...queue].slice(0, SLOTS));
    return tools.filter((tool) => chosen.has(tool));
  }

  /** Each tool's best match among the latest messages. The present one is ranked last, so that the engine keeps it. */
  #weigh(): Map<string, number> {
    const said = this.#turn.history.filter((entry) => entry.role === "user" || entry.role === "assistant");
    const queries = [
      ...said.slice(-RECENT_MESSAGES).map(({ content }) => ({ text: content.slice(-LAST_CHARACTERS) })),
      this.#query,
    ];
    const relevance = new Map<string, number>();
    for (const [index, query] of queries.entries()) {
      const weight = FADE ** (queries.length - 1 - index);
      for (const { name, score } of this.#turn.setup.engine.rank(query))
        relevance.set(name, Math.max(relevance.get(name) ?? 0, score * weight));
    }
    return relevance;
  }
}
