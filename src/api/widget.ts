import type { WidgetSettings } from "./agents.js";
import type { ConversationEvent, Message } from "./messages.js";

export type Look = Omit<WidgetSettings, "allowed_origins">;

/** What a verification is waiting for. */
export type Asked = "address" | "code" | null;

/** Opens every stream. */
export interface Welcome {
  type: "welcome";
  look: Look;
  /** In the language of the request's `locale`. */
  suggested_questions: string[];
  /** Whether any screen has a proactive rule. */
  proactive: boolean;
  /** When false, there is nothing to follow yet, and the stream ends. */
  follows: boolean;
  /** A reply is being written. */
  answering: boolean;
  longest_message: number;
  /** The address that an email code has proven in this browser. */
  signed_in: string | null;
  conversation: string | null;
  /** Messages up to this one were there before the stream opened. */
  last_seq: number;
  /** From the other conversations of the same proven identity, oldest first. */
  earlier: Message[];
}

export type WidgetEvent = Welcome | ConversationEvent | { type: "asked"; asked: Asked };
