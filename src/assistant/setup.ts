import type { Toolbox } from "../call/toolbox-interface.js";
import { createEngine, type Engine } from "../engine/index.js";
import { prepareDates } from "../extract/dates/prepare.js";
import { kindOfParameter } from "../extract/parameter-kind.js";
import type { Embedder } from "../models/embedder.js";
import { createEmbedder } from "../models/embeddings/index.js";
import { createModel } from "../models/index.js";
import type { Model } from "../models/model.js";
import { DEFAULT_ROUNDS, MOST_ROUNDS } from "../protocol/rounds.js";
import type { ToolProfile } from "../tool/profile.js";
import { type AnswerCache, createAnswerCache } from "./answer-cache.js";
import { approvalsInMemory } from "./approvals/in-memory.js";
import { eventProfiles } from "./events.js";
import { createKnowledge, type Knowledge } from "./knowledge/index.js";
import { createMessageVectors, type MessageVectors } from "./message-vectors.js";
import { type Approvals, type AssistantOptions, HANDOFF_WAIT_MS, type Limits, type Screen } from "./options.js";

/** What all turns of one assistant share. */
export interface Setup {
  toolbox: Toolbox;
  /** Every tool, whoever may use it. */
  tools: Map<string, ToolProfile>;
  events: ToolProfile[];
  /** Tools and events together. */
  profiles: Map<string, ToolProfile>;
  screens: Screen[];
  engine: Engine;
  knowledge: Knowledge;
  vectors?: MessageVectors;
  model?: Model;
  instructions?: string;
  sharedClaims: string[];
  fastPath: boolean;
  handoff?: { waitMs: number; ticketTool?: string };
  approvals: Approvals;
  answers: AnswerCache;
  limits: Limits;
  /** One-off work that is done in short steps. A turn that did not wait for it would do it all at once. */
  prepared: Promise<unknown>;
  ready(): Promise<void>;
  close(): Promise<void>;
}

const LIMITS: Limits = {
  messageCharacters: 16_000,
  rounds: DEFAULT_ROUNDS,
  turnMs: 60_000,
  outputTokens: 1024,
  promptTokens: 16_000,
  embeddingMs: 500,
};
/** A vector made in this process takes about 15 ms. One that is later is queued, and must not keep a model waiting. */
const LOCAL_EMBEDDING_MS = 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function createSetup(options: AssistantOptions): Setup {
  const { toolbox, embeddings, knowledge: documents = [], handoff = {}, sharedClaims = [] } = options;
  if (typeof toolbox?.survey !== "function") throw new TypeError("toolbox: give the result of createToolbox().");
  if (!Array.isArray(sharedClaims)) throw new TypeError("sharedClaims: give a list of claim names.");
  const { runtime } = toolbox;
  const { offered, withheld } = toolbox.survey({ channel: "test" });
  const tools = new Map([...offered, ...withheld.map(({ tool }) => tool)].map((tool) => [tool.name, tool]));
  const { waitMs = HANDOFF_WAIT_MS, ticketTool } = handoff || {};
  if (ticketTool && !tools.has(ticketTool)) {
    throw new TypeError(`handoff.ticketTool: there is no tool named "${ticketTool}".`);
  }
  const events = eventProfiles(options.events ?? [], tools);
  const model = options.model && createModel(options.model, runtime.transport, () => runtime.now());
  const embedder = embeddings && createEmbedder(embeddings, runtime.transport);
  const limits = limitsOf(options, embedder);
  const vectors = embedder && createMessageVectors(embedder);
  const profiles = [...tools.values(), ...events];
  const engine = createEngine({ tools: profiles, embedder });
  const knowledge = Array.isArray(documents) ? createKnowledge(documents, embedder) : documents;
  const prepared = Promise.all([engine.wordsReady, knowledge.wordsReady, profiles.some(readsDates) && prepareDates()]);

  return {
    toolbox,
    tools,
    events,
    profiles: new Map(profiles.map((profile) => [profile.name, profile])),
    screens: options.screens ?? [],
    engine,
    knowledge,
    vectors,
    model,
    instructions: options.instructions,
    sharedClaims,
    fastPath: options.fastPath ?? true,
    handoff: handoff ? { waitMs, ticketTool } : undefined,
    approvals: options.approvals ?? approvalsInMemory,
    answers: createAnswerCache(),
    limits,
    prepared,
    async ready(): Promise<void> {
      await Promise.all([engine.ready(), knowledge.ready(), prepared]);
    },
    async close(): Promise<void> {
      if (embedder !== embeddings) await embedder?.close?.();
    },
  };
}

/** Numbers count too: the engine must know which of a message's numbers belong to a date. */
function readsDates({ parameters }: ToolProfile): boolean {
  return Object.entries(parameters.properties).some(([name, schema]) =>
    /date|time|number/.test(kindOfParameter(name, schema)),
  );
}

function limitsOf({ model, limits: given = {} }: AssistantOptions, embedder: Embedder | undefined): Limits {
  const limits = { ...LIMITS, ...(model && embedder?.inProcess && { embeddingMs: LOCAL_EMBEDDING_MS }) };
  for (const [name, value] of Object.entries(given)) {
    if (!(name in limits)) throw new TypeError(`limits.${name}: the limits are ${Object.keys(limits).join(", ")}.`);
    if (value === undefined) continue;
    const most = name === "rounds" ? MOST_ROUNDS : LONGEST_TIMER_MS;
    if (!Number.isInteger(value) || value < 1 || value > most) {
      throw new TypeError(`limits.${name}: give a whole number from 1 to ${most}.`);
    }
    limits[name as keyof Limits] = value;
  }
  return limits;
}
