import type { JsonObject } from "../protocol/json.js";
import type { ListedTool } from "../tool/profile.js";

export interface PromptCall {
  id: string;
  tool: string;
  arguments: JsonObject;
  /** Whatever the provider needs to see again with this call, such as a thought signature. */
  echo?: JsonObject;
}

export type PromptMessage =
  | { role: "user"; content: string }
  /** Each call is followed by its result. `sameRound` marks a call that was made together with the one before it. */
  | { role: "assistant"; content: string; call?: PromptCall; sameRound?: true }
  | { role: "tool"; callId: string; tool: string; content: string };

export interface Prompt {
  /** The same from turn to turn, so that providers' caches hit. */
  system: string;
  messages: PromptMessage[];
  tools: ListedTool[];
  /** `none` keeps the tools in the prompt but asks for words only. */
  toolChoice?: "auto" | "none";
  maxOutputTokens: number;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type ModelEvent =
  | { type: "text"; text: string }
  /** `arguments` is the model's own text, which may not be JSON. */
  | { type: "call"; id: string; tool: string; arguments: string; echo?: JsonObject }
  /** Comes last, also before an error. `truncated` says that the reply stopped at its limit of tokens. */
  | { type: "usage"; usage: Usage; truncated?: true };

export interface Model {
  /** Throws when the provider cannot be reached, refuses, or stops before it has finished. */
  stream(prompt: Prompt, signal: AbortSignal): AsyncIterable<ModelEvent>;
}
