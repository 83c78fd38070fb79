import type { Embedder } from "../models/embedder.js";
import { createSearchIndex, type Match, type Query } from "../search/search-index.js";
import { spellOut } from "../search/words.js";
import type { ToolProfile } from "../tool/profile.js";
import { read } from "./conversation.js";
import type { KnownTool, Toolset } from "./known-tool.js";
import { learn } from "./learn-tool.js";
import { nextStep, type Step } from "./look.js";
import type { EngineInput, Proposal } from "./proposal.js";
import { type Knowhow, propose } from "./propose.js";
import type { LookInput } from "./search.js";
import { actsFor, fittingBetter, type Scene } from "./signs.js";

export type { RecordChoice, Step } from "./look.js";
export type { EngineInput, FoundPassage, Option, PassageName, Proposal } from "./proposal.js";
export { questionsIn } from "./questions.js";
export type { Call, Look } from "./search.js";

export interface Engine {
  /** Resolves when the tools have their vectors, or cannot get them. */
  ready(): Promise<void>;
  wordsReady: Promise<void>;
  /** Every tool, the best match first. */
  rank(query: Query): { name: string; score: number }[];
  propose(input: EngineInput): Proposal;
  /** What to do about a proposal, given the data that has been looked at so far. */
  nextStep(proposal: Proposal, input: LookInput): Step;
  kindOf(name: string): KnownTool["kind"] | undefined;
  /** All that a message is weighed against, for fitting the weights. `focus` is the tool that was used last. */
  sceneOf(input: EngineInput, focus?: string): Scene;
}

export function createEngine({ tools, embedder }: { tools: ToolProfile[]; embedder?: Embedder }): Engine {
  // An example is a document of its own, so that many of them do not water down a description.
  const documents = tools.flatMap(({ name, description, examples }) => [
    { id: name, title: spellOut(name), text: description },
    ...examples.map((text) => ({ id: name, title: "", text })),
  ]);
  const index = createSearchIndex(documents, embedder);
  const profiles = new Map(tools.map((tool) => [tool.name, tool]));
  const learnt = new Map<string, KnownTool>();
  let listings: KnownTool[] | undefined;
  let latest: (Query & { matches: Map<string, Match> }) | undefined;

  const toolset: Toolset = {
    named(name): KnownTool | undefined {
      const profile = profiles.get(name);
      if (profile && !learnt.has(name)) learnt.set(name, learn(profile, toolset));
      return learnt.get(name);
    },
    listings(): KnownTool[] {
      listings ??= know(tools.filter(mayList)).filter(({ acts }) => !acts);
      return listings;
    },
  };
  const know = (some: ToolProfile[]): KnownTool[] => some.flatMap(({ name }) => toolset.named(name) ?? []);
  const knowhow: Knowhow = {
    tool: (name) => toolset.named(name ?? ""),
    sceneOf(input, request, focus): Scene {
      const [matches, usable] = [match(input), know(input.candidates)];
      const tools = [...usable, ...fittingBetter(know(input.unavailable ?? []), usable, matches, request)];
      return { request, acts: actsFor(request, tools), tools, matches, passages: input.passages ?? [], focus };
    },
  };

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
  return {
    ready,
    wordsReady,
    rank,
    propose: (input) => propose(input, knowhow),
    nextStep: (proposal, input) => nextStep(proposal, input, knowhow),
    kindOf: (name) => knowhow.tool(name)?.kind,
    sceneOf: (input, focus) => knowhow.sceneOf(input, read({ content: input.text }, input), knowhow.tool(focus)),
  };
}

function mayList({ effect, tiedToVisitor, parameters }: ToolProfile): boolean {
  return (
    effect === "read" && (tiedToVisitor || Object.values(parameters.properties).every((one) => one["x-in"] !== "path"))
  );
}
