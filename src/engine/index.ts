import type { Embedder } from "../models/embedder.js";
import { createSearchIndex, type Match, type Query } from "../search/search-index.js";
import { spellOut } from "../search/words.js";
import type { ToolProfile } from "../tool/profile.js";
import { type KnownTool, learn } from "./known-tool.js";
import type { EngineInput, Proposal } from "./proposal.js";
import { propose } from "./propose.js";

export type { Asked, EngineInput, Proposal } from "./proposal.js";

export interface Engine {
  /** Resolves when the tools have their vectors, or cannot get them. */
  ready(): Promise<void>;
  wordsReady: Promise<void>;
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

  let latest: (Query & { matches: Map<string, Match> }) | undefined;

  function know(tool: ToolProfile): KnownTool {
    const known = learnt.get(tool) ?? learn(tool);
    learnt.set(tool, known);
    return known;
  }

  /** Each tool's best match. A turn ranks and then proposes, so the last answer is kept. */
  function match({ text, vector }: Query): Map<string, Match> {
    if (latest?.text !== text || latest.vector !== vector) {
      const matches = new Map<string, Match>();
      for (const found of index.search({ text, vector }, documents.length)) {
        if (!matches.has(found.id)) matches.set(found.id, found);
      }
      latest = { text, vector, matches };
    }
    return latest.matches;
  }

  function rank(query: Query): { name: string; score: number }[] {
    const matches = match(query);
    const matched = Array.from(matches.values(), ({ id, score }) => ({ name: id, score: Math.max(0, score) }));
    return matched.concat(tools.filter(({ name }) => !matches.has(name)).map(({ name }) => ({ name, score: 0 })));
  }

  const { ready, wordsReady } = index;
  return { ready, wordsReady, rank, propose: (input) => propose(input, input.candidates.map(know), match(input)) };
}
