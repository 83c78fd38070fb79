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

/** Something that the visitor can pick. Sending its label as the next message picks it. */
export interface Choice {
  label: string;
}

/** WhatsApp's lists hold ten rows, and a row's description 72 characters. */
export const MOST_CHOICES = 10;
export const LONGEST_LABEL = 72;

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
  | { type: "choices"; choices: Choice[] }
  | { type: "confirmation"; confirmation: Confirmation }
  | { type: "verification_needed" }
  | { type: "handoff" }
  | { type: "event"; name: string; data: Json };
