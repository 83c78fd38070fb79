import type { Question } from "../protocol/history.js";
import type { JsonObject } from "../protocol/json.js";
import type { TurnView } from "./turn-view.js";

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
}

export type Move = {
  by: "engine" | "model";
  /** Why, in a sentence for the trace. */
  reason: string;
  /** The tool that the move is about, for the trace. */
  tool?: string;
  /** What the model wrote. */
  text?: string;
} & (
  | { action: "call"; calls: ProposedCall[] }
  /** The model needs a tool that it was not offered. */
  | { action: "find_tools"; need: string }
  /** The model searches the documents in its own words. */
  | { action: "search"; words: string }
  /** The model has replied. `question` is what it seems to ask for, and `choices` are the labels that it offers. */
  | { action: "said"; question?: Question; choices: string[] }
  /** Code asks for values. `rejected` ones were given, but cannot be used. */
  | { action: "ask"; question: Question; rejected?: boolean }
  /** Code replies from the results, the passages or its fixed phrases. */
  | { action: "answer" }
  | { action: "verify" }
  | { action: "handoff" }
  | { action: "offer_person" }
);
