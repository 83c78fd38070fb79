import type { Embedder } from "../../models/embedder.js";
import { createSearchIndex, type Match, type Query } from "../../search/search-index.js";
import { spellOut } from "../../search/words.js";
import type { ToolProfile } from "../../tool/profile.js";
import { type KnownTool, learn } from "./known-tool.js";
import type { EngineInput, Proposal } from "./proposal.js";
import { propose } from "./propose.js";

export type { Asked, EngineInput, EngineMessage, Intent, Proposal } from "./proposal.js";

export interface Engine {
  /** Resolves when the tools have their vectors, or cannot get them. */
  ready(): Promise<void>;
  /** Every tool, the best match first. */
  rank(query: Query): { name: string; score: number }[];
  propose(input: EngineInput): Proposal;
}

export function createEngine({ tools, embedder }: { tools: ToolProfile[]; embedder?: Embedder }): Engine {
  // An example is a document of its own, so that many of them do not water down a description.
  const documents = tools.flatMap(({ name, description, examples }) => [
    { id: name, title: spellOut(name), text: description },
    ...examples.map((text) => ({ id: name, title: "", text })),
  ]);
  const index = createSearchIndex(documents, embedder);
  const learnt = new WeakMap<ToolProfile, KnownTool>();

  function know(tool: ToolProfile): KnownTool {
    const known = learnt.get(tool) ?? learn(tool);
    learnt.set(tool, known);
    return known;
  }

  /** Each tool's best match. */
  function match(query: Query): Map<string, Match> {
    return new Map(
      index
        .search(query, documents.length)
        .reverse()
        .map((found) => [found.id, found]),
    );
  }

  function rank(query: Query): { name: string; score: number }[] {
    const matches = match(query);
    return tools.map(({ name }) => ({ name, score: matches.get(name)?.score ?? 0 })).sort((a, b) => b.score - a.score);
  }

  return { ready: index.ready, rank, propose: (input) => propose(input, input.candidates.map(know), match(input)) };
}
