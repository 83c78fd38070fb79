import type { Toolbox } from "../call/toolbox-interface.js";
import type { createEmbedder } from "../models/embeddings/index.js";
import type { ModelConfig } from "../models/index.js";
import type { Model } from "../models/model.js";
import type { JsonObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import type { CallResult } from "../protocol/result.js";
import type { Knowledge, KnowledgeDocument } from "./knowledge/index.js";

export interface Screen {
  name: string;
  /** `/orders/:id`, `/help/*`, or a whole URL. */
  routes: string[];
  /** What the assistant should know on this screen. */
  text?: string;
}

export interface EventDefinition {
  name: string;
  description: string;
  /** A JSON Schema object. */
  parameters?: JsonSchema;
}

/** A call that is about to leave: one that the visitor approved, or a write that needs no approval. */
export interface Claim {
  /** The confirmation's id. */
  id: string;
  /** The `Idempotency-Key`: `id`, except when an attempt with an unknown outcome is repeated. */
  key: string;
  tool: string;
  revision: string;
  arguments: JsonObject;
  conversationId?: string;
}

export interface Approvals {
  /** True once for an id, however many ask at the same time. Nothing is sent before it answers true. */
  claim(claim: Claim): boolean | Promise<boolean>;
  /** Asked once a claimed call's lookups and rules have passed. Nothing is sent unless it answers true. */
  beforeSend?(claim: Claim): boolean | Promise<boolean>;
  /** Awaited with the result of a claimed call. */
  settle?(claim: Claim, result: CallResult): void | Promise<void>;
  /**
   * Needed only where history could be forged or stale: `claim` then accepts an id between `open` and `cancel`.
   * `forTeam` is the call that is about to go to the team. If this throws, it does not, and a person is offered.
   */
  open?(id: string, forTeam?: Pick<Claim, "tool" | "arguments">): void | Promise<void>;
  cancel?(id: string): void | Promise<void>;
}

export interface Limits {
  messageCharacters: number;
  /** How many rounds of calls one message may take, from 1 to 10. */
  rounds: number;
  turnMs: number;
  /** For each request to the model, so that calls and a rewritten reply do not shorten the answer. */
  outputTokens: number;
  /** What the prompt is trimmed to. */
  promptTokens: number;
  /** How long a turn waits for the message's vector before it matches words only. */
  embeddingMs: number;
}

export const HANDOFF_WAIT_MS = 5 * 60_000;

export interface AssistantOptions {
  toolbox: Toolbox;
  /** Left out, the built-in engine answers. */
  model?: ModelConfig | Model;
  /** Documents, or an index from `createKnowledge` that outlives this assistant. */
  knowledge?: KnowledgeDocument[] | Knowledge;
  embeddings?: Parameters<typeof createEmbedder>[0];
  instructions?: string;
  /** Whether a clear lookup is made before the model is asked. On by default. */
  fastPath?: boolean;
  /** The names of a verified visitor's claims that the model may see. None by default. */
  sharedClaims?: string[];
  screens?: Screen[];
  events?: EventDefinition[];
  /** `false` when there is no team to hand over to. The wait is five minutes by default. */
  handoff?: false | { waitMs?: number; ticketTool?: string };
  /** In this process's memory by default. */
  approvals?: Approvals;
  limits?: Partial<Limits>;
}
