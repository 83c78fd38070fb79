import type { JsonObject } from "./json.js";
import type { Terms } from "./rules.js";

/** A call that a `team` rule has stopped, and that waits for a person's decision. Plain JSON, for the team only. */
export interface TeamRequest {
  /** The id of the claim that ended as `needs_team`. A read that was never claimed gets a new one. */
  id: string;
  tool: string;
  revision: string;
  arguments: JsonObject;
  terms: Terms;
}

export interface TeamDecision {
  request: TeamRequest;
  decision: "approved" | "declined" | "lapsed";
  /** The member's words to the visitor, as plain text. */
  note?: string;
}
