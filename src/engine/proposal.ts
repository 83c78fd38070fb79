import type { JsonObject } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";
import type { Query } from "../search/search-index.js";
import type { ToolProfile } from "../tool/profile.js";

export interface EngineMessage {
  role: "user" | "assistant" | "tool";
  /** For a tool, its result as JSON text. */
  content: string;
  /** When it was said, in ISO form, so that yesterday's "tomorrow" keeps its day. */
  at?: string;
}

/** A question that the visitor's next message may answer. */
export interface Asked {
  /** Absent when the question is which of `candidates` is meant. */
  tool?: string;
  /** The parameters that it asks for, in the order in which they are declared. */
  missing: string[];
  /** What is known so far, such as the day of a missing day and time. `null` marks an optional value that a later question asks for. */
  arguments?: JsonObject;
  candidates?: string[];
}

export interface EngineInput extends Query {
  /** The conversation before `text`, oldest first. */
  messages: EngineMessage[];
  /** The tools to choose from. The engine must have been created with them. */
  candidates: ToolProfile[];
  /** The previous turn's question, if it ended with one. */
  asked?: Asked;
  visitor?: Visitor;
  now: Date;
  timeZone?: string;
  language?: string;
}

/** `noted` is a remark that asks for nothing, and `again` a question that the latest result answers. */
export type Intent = "greeting" | "thanks" | "goodbye" | "noted" | "again" | "handoff" | "other";

export type Move =
  | {
      action: "call";
      tool: string;
      arguments: JsonObject;
      /** The arguments of further calls to the same tool, when the message names several records. Reads only. */
      more?: JsonObject[];
      /** The message plainly asks for this read, so the call is a better answer than a passage. */
      clear: boolean;
      /** The read is clear, and a model could only make the same calls. They need not wait for one. */
      certain: boolean;
    }
  | ({ action: "ask" } & Asked)
  | { action: "none"; intent: Intent };

export type Proposal = Move & {
  /** From 0 to 1. For a call or a question, how well the tool fits the message. */
  confidence: number;
  /** A write's question that the message left open to ask something else. It is put again after the answer. */
  resume?: Asked;
  /** For the trace. */
  reason: string;
};
