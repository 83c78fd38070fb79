import type { Card } from "./card.js";
import type { Json, JsonObject } from "./json.js";
import type { FailureCode } from "./result.js";

/** A write that waits for the visitor's yes. */
export interface Confirmation {
  id: string;
  tool: string;
  arguments: JsonObject;
}

export interface Citation {
  title: string;
  url?: string;
}

/** What happens during a turn, in order. Each is plain JSON and safe to show to the visitor. */
export type TurnEvent =
  /** `repeatsCard` marks the card put into words, which whatever draws the card can skip. */
  | { type: "text"; text: string; repeatsCard?: true }
  /** Takes the last `length` UTF-16 units off the text so far: a model's words that broke off or failed a check. */
  | { type: "text_withdrawn"; length: number }
  | { type: "call_started"; tool: string; label: string }
  | { type: "call_ended"; tool: string; code?: FailureCode }
  | { type: "card"; card: Card }
  | { type: "citations"; citations: Citation[] }
  | { type: "confirmation"; confirmation: Confirmation }
  | { type: "verification_needed" }
  | { type: "handoff" }
  | { type: "event"; name: string; data: Json };
