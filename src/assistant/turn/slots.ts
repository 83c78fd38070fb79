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
/** A match below this says nothing about which tool is needed. */
const LEAST_MATCH = 0.1;
const RECENT_MESSAGES = 6;
/** A message counts this much of the one after it. */
const FADE = 0.8;
/** A long reply says at its end what it proposes. */
const LAST_CHARACTERS = 300;

type Scores = Map<string, number>;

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
  #scores: { message: Scores; conversation: Scores } | undefined;

  constructor(turn: TurnFacts, conversation: History, query: Query) {
    this.#turn = turn;
    this.#conversation = conversation;
    this.#query = query;
  }

  best(tools: ToolProfile[]): ToolProfile[] {
    return this.#choose(tools, {});
  }

  /**
   * The same tools as in the last turn, since any change makes a provider charge for the whole prompt again. Only a tool
   * that the engine wants, or one that matches the message better than all of them, takes a slot from another.
   */
  steady(tools: ToolProfile[], wanted: string | undefined): ToolProfile[] {
    if (tools.length <= SLOTS) return tools;
    const last = lastSlots(this.#conversation);
    const kept = tools.filter(({ name }) => last.includes(name));
    if (kept.length === 0) return this.best(tools);
    const { message } = this.#weigh();
    const least = Math.max(LEAST_MATCH, ...kept.map(({ name }) => message.get(name) ?? 0));
    const matching = tools.filter(({ name }) => (message.get(name) ?? 0) > least);
    const needed = tools.filter(({ name }) => name === wanted);
    return this.#choose(tools, { needed, matching, kept });
  }

  /** Changes `bound` to hold the best of the other tools for what a model says it needs. */
  including(tools: ToolProfile[], bound: ToolProfile[], need: Query): ToolProfile[] {
    const others = tools.filter((tool) => !bound.includes(tool));
    return this.#choose(tools, { needed: byScore(others, this.#match(need)).slice(0, MOST_NEW), kept: bound });
  }

  #choose(
    tools: ToolProfile[],
    { needed = [], matching = [], kept = [] }: Partial<Record<"needed" | "matching" | "kept", ToolProfile[]>>,
  ): ToolProfile[] {
    if (tools.length <= SLOTS) return tools;
    const { waiting, setup } = this.#turn;
    const offered = waiting.for === "choice" && waiting.offer === "ticket" ? (setup.handoff?.ticketTool ?? []) : [];
    const inUse = [offered, toolsInUse(this.#conversation)].flat().slice(0, MOST_IN_USE);
    const { conversation } = this.#weigh();
    const ranked = byScore(tools, conversation);
    const queue = new Set([
      ...ranked.filter(({ pinned }) => pinned),
      // However many tools a screen has, the best of those that are needed gets in.
      ...needed.slice(0, 1),
      ...ranked.filter(({ scope }) => scope === "screen"),
      ...needed,
      ...inUse.flatMap((used) => tools.filter(({ name }) => name === used)),
      ...byScore(matching, conversation).slice(0, MOST_NEW),
      ...byScore(kept, conversation),
      ...ranked,
    ]);
    const chosen = new Set([...queue].slice(0, SLOTS));
    return tools.filter((tool) => chosen.has(tool));
  }

  /** How well each tool matches the message, and its best match among the latest messages. */
  #weigh(): { message: Scores; conversation: Scores } {
    if (this.#scores) return this.#scores;
    const said = this.#turn.history.filter((entry) => entry.role === "user" || entry.role === "assistant");
    const earlier = said
      .slice(-RECENT_MESSAGES)
      .map(({ content }) => this.#match({ text: content.slice(-LAST_CHARACTERS) }));
    // Last, since the engine keeps its latest ranking for its own reading of the message.
    const message = this.#match(this.#query);
    const conversation: Scores = new Map();
    for (const scores of [...earlier, message]) {
      for (const [name, score] of scores) conversation.set(name, Math.max(FADE * (conversation.get(name) ?? 0), score));
    }
    this.#scores = { message, conversation };
    return this.#scores;
  }

  #match(query: Query): Scores {
    return new Map(this.#turn.setup.engine.rank(query).map(({ name, score }) => [name, score]));
  }
}

function byScore(tools: ToolProfile[], scores: Scores): ToolProfile[] {
  return tools.toSorted((a, b) => (scores.get(b.name) ?? 0) - (scores.get(a.name) ?? 0));
}
