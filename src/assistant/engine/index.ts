import type { Embedder } from "../../models/embedder.js";
import { createSearchIndex, type Query } from "../../search/search-index.js";
import type { ToolProfile } from "../../tool/profile.js";
import type { EngineInput, Proposal } from "./proposal.js";

export type { Asked, EngineInput, EngineMessage, Intent, Proposal } from "./proposal.js";

export interface Engine {
  /** Resolves when the tools have their vectors, or cannot get them. */
  ready(): Promise<void>;
  /** Every tool, the best match first. */
  rank(query: Query): { name: string; score: number }[];
  propose(input: EngineInput): Proposal;
}

export function createEngine({ tools, embedder }: { tools: ToolProfile[]; embedder?: Embedder }): Engine {
  const index = createSearchIndex(
    tools.map((tool) => ({ id: tool.name, title: tool.name, text: tool.description })),
    embedder,
  );
  return {
    ready: index.ready,
    rank(query): { name: string; score: number }[] {
      const scores = new Map(index.search(query, tools.length).map(({ id, score }) => [id, score]));
      return tools.map(({ name }) => ({ name, score: scores.get(name) ?? 0 })).sort((a, b) => b.score - a.score);
    },
    propose: () => ({ action: "none", intent: "other", confidence: 0, reason: "No tool fits the message." }),
  };
}
