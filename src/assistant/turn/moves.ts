import type { Approval, Question } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";

/** How a model made a call, which it has to be shown again beside the result. */
export interface Origin {
  id: string;
  echo?: JsonObject;
  /** What it wrote before the call. */
  preface: string;
}

/** A call that somebody would like to make. Nothing about it is trusted yet. */
export interface Proposed {
  action: "call";
  by: "engine" | "model";
  tool: string;
  /** Absent when the model wrote something that is not a JSON object. */
  arguments?: JsonObject;
  reason: string;
  origin?: Origin;
}

/** A call that has passed the gate. */
export interface Cleared {
  action: "send";
  tool: ToolProfile;
  arguments: JsonObject;
  origin?: Origin;
  approval?: Approval;
  /** The toolbox will refuse it. It is still handed over, to be audited and reported like any other failure. */
  barred?: true;
}

export type Ending =
  | { action: "approve"; tool: ToolProfile; arguments: JsonObject }
  | { action: "ask"; question: Question; rejected?: boolean }
  | { action: "verify" }
  | { action: "handoff" }
  /** Offers a person. */
  | { action: "offer" }
  /** The model has answered, perhaps with the question that the engine would have asked. */
  | { action: "said"; text: string; question?: Question }
  /** Code answers from the results, the passages or the catalogue. */
  | { action: "answer" };
