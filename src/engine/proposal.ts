import type { History, OfferedChoice, Question } from "../protocol/history.js";
import type { Json, JsonObject } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";
import type { DocumentPassage } from "../search/documents/split.js";
import type { Match, Query } from "../search/search-index.js";
import type { ToolProfile } from "../tool/profile.js";

/** A passage, with how well it matches the message. */
export type FoundPassage = DocumentPassage & Pick<Match, "words" | "meaning">;

export interface EngineInput extends Query {
  /** The conversation before `text`, oldest first. */
  history: History;
  /** The tools to choose from. The engine must have been created with them. */
  candidates: ToolProfile[];
  /** Tools that are paused, or not offered here. A request for one of them must not go to the nearest other tool. */
  unavailable?: ToolProfile[];
  /** The passages that are nearest to the message, however far that is. */
  passages?: FoundPassage[];
  /**
   * The previous turn's question, if it ended with one. In its `arguments`, `null` marks an optional value that a later
   * question asks for.
   */
  asked?: Question;
  /** The previous turn's choices, and the one that the message picks by its label or number. */
  choices?: OfferedChoice[];
  picked?: OfferedChoice;
  /** The values in the address of the visitor's page. */
  route?: Record<string, string>;
  visitor?: Visitor;
  now: Date;
  timeZone?: string;
  language?: string;
}

/** `noted` is a remark that asks for nothing, and `problem` a complaint. */
export type Intent = "greeting" | "thanks" | "goodbye" | "noted" | "handoff" | "problem" | "other";

export type PassageName = NonNullable<OfferedChoice["passage"]>;

/** Something that the message may be about, with the chance that it is. */
export type Option = { chance: number } & ({ tool: string } | { passage: PassageName });

/** The value that a message may want to replace. With `isHint`, it does so only if it names another record. */
export interface Replaced {
  value: Json;
  isHint: boolean;
}

export type Move =
  | {
      action: "call";
      tool: string;
      arguments: JsonObject;
      /** The arguments of further calls to the same tool, when the message names several records. Reads only. */
      more?: JsonObject[];
      /** The message plainly asks for this read. */
      clear: boolean;
      /** The read is clear, and a model could only make the same calls. They need not wait for one. */
      certain: boolean;
    }
  | ({ action: "ask" } & Question)
  | { action: "quote"; passage: PassageName }
  | { action: "none"; intent: Intent };

export type Proposal = Move & {
  /** From 0 to 1: the chance that the message asks for this. */
  confidence: number;
  /** What else it may ask for, the likeliest first. */
  options: Option[];
  /** The visitor's messages that make up the request, oldest first. */
  said: string[];
  /** The visitor picked it from a list of tools and articles. */
  isPicked?: true;
  replaces?: Replaced;
  /** The search to try before declining. */
  search?: string;
  /** The message takes back the request that was open. */
  takesBack?: true;
  /** The message answers or amends an earlier request. */
  carriesOn?: true;
  /** A write's question that the message left open to ask something else. It is put again after the answer. */
  resume?: Question;
  /** For the trace. */
  reason: string;
};
