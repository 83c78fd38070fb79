import type { History } from "../protocol/history.js";
import type { Visitor } from "../protocol/visitor.js";
import type { ToolProfile } from "../tool/profile.js";

/** What a reply is checked against. */
export interface ReplyFacts {
  /** The whole conversation, with this turn's message and results last. */
  history: History;
  /** Other sources: passages, the owner's instructions, the screen's text, page values and the page's address. */
  texts: readonly string[];
  visitor?: Visitor;
  /** Every tool, by name. */
  tools: ReadonlyMap<string, ToolProfile>;
  language: string;
}

/** Why a reply was stopped. `text` is the value that has no source, or the sentence that makes the claim. */
export interface ReplyFault {
  kind: "link" | "email" | "phone" | "identifier" | "claim";
  text: string;
}
