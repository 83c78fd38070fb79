import type { Option, PassageName, RecordChoice, Step } from "../engine/index.js";
import type { Question } from "../protocol/history.js";
import type { JsonObject } from "../protocol/json.js";
import type { QuietCall, TurnView } from "./turn-view.js";

/** Chooses a turn's next move: a model, or the built-in engine. It sends nothing and changes nothing. */
export interface Proposer {
  propose(view: TurnView): Promise<Move>;
}

/** A call that a proposer would like to make. Nothing about it is trusted yet. */
export interface ProposedCall {
  id: string;
  tool: string;
  /** Absent when the model wrote something that is not a JSON object. */
  arguments?: JsonObject;
  /** What the provider needs to see again with this call. */
  echo?: JsonObject;
  /** The engine only looks, so the visitor is not told the result. */
  quiet?: true;
}

/** What the engine has found for the visitor, besides the results of calls that they were told of. */
export interface Findings {
  looks: QuietCall[];
  taken: NonNullable<Step["taken"]>;
  /** For each answer that may be the wrong one, what else may have been meant. */
  related?: Option[][];
  quotes: (PassageName & { question: string })[];
}

/** What the engine offers when it has no answer. */
export interface Instead {
  why: "not_found" | "failed" | "problem" | "other";
  options: Option[];
  records: RecordChoice[];
}

export type Move = {
  by: "engine" | "model";
  /** Why, in a sentence for the trace. */
  reason: string;
  /** The tool that the move is about, for the trace. */
  tool?: string;
  /** What the model wrote. */
  text?: string;
  found?: Findings;
} & (
  | { action: "call"; calls: ProposedCall[] }
  /** The model needs a tool that it was not offered. */
  | { action: "find_tools"; need: string }
  /** The model searches the documents in its own words. */
  | { action: "search"; words: string }
  /** The model has replied. `question` is what it seems to ask for, and `choices` are the labels that it offers. */
  | { action: "said"; question?: Question; choices: string[] }
  /**
   * Code asks for values. `rejected` ones were given, but cannot be used. An id is asked for by picking one of `records`,
   * or `byName`.
   */
  | { action: "ask"; question: Question; rejected?: boolean; records?: RecordChoice[]; byName?: true }
  /** Code replies from the results, the passages or its fixed phrases. */
  | { action: "answer"; instead?: Instead; remark?: "greeting" | "thanks" | "goodbye" | "noted" }
  | { action: "verify" }
  | { action: "handoff" }
  | { action: "offer_person" }
);
