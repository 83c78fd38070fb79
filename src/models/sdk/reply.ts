import type { LanguageModelV3StreamPart, LanguageModelV3ToolCall, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ModelEvent } from "../model.js";
import { ModelError } from "../model-error.js";
import { MOST_CHARACTERS_PER_TOKEN, tokensIn } from "../tokens.js";
import { WrittenArguments } from "./written-arguments.js";

type Thought = { text: string; metadata?: SharedV3ProviderMetadata };

/** What a model wants back with its call: its signed or encrypted reasoning. `after` is the digest of its prompt. */
export type Echo = { thoughts?: Thought[]; metadata?: SharedV3ProviderMetadata; after?: string };

/** Gathers one streamed reply from an SDK's parts. */
export class SdkReply {
  /** Whether the model has sent anything, and so whether the request will be charged. */
  hasBegun = false;
  /** Whether it has begun to reason, and shows none of it. */
  isThinking = false;
  /** The name of the provider's options, if the model labels its messages with OpenAI's `phase`. */
  phasesKey: string | undefined;
  readonly #maxTokens: number;
  readonly #thoughts = new Map<string, Thought>();
  readonly #calls: LanguageModelV3ToolCall[] = [];
  readonly #written = new WrittenArguments();
  #finish: Extract<LanguageModelV3StreamPart, { type: "finish" }> | undefined;
  #characters = 0;
  #spoke = false;

  constructor(maxTokens: number) {
    this.#maxTokens = maxTokens;
  }

  /** Takes the next part, and gives whether it shows the model at work. Throws when the reply has failed. */
  read(part: LanguageModelV3StreamPart): boolean {
    if (part.type === "error") throw part.error;
    if (part.type === "raw") this.#written.read(part.rawValue);
    if (part.type === "raw" || part.type === "stream-start" || part.type === "response-metadata") return false;
    this.hasBegun = true;
    this.isThinking = part.type === "reasoning-start" || (part.type === "reasoning-delta" && !part.delta);
    if ("delta" in part) this.#characters += part.delta.length;
    if (this.#characters > this.#maxTokens * MOST_CHARACTERS_PER_TOKEN)
      throw new ModelError("refused", `went on past its limit of ${this.#maxTokens} tokens`);

    if (part.type === "text-delta") this.#spoke ||= part.delta.trim() !== "";
    else if (part.type === "finish") this.#finish = part;
    else if (part.type === "tool-call") this.#calls.push(part);
    else if (part.type === "text-start" || part.type === "text-end")
      this.phasesKey ??= Object.entries(part.providerMetadata ?? {}).find(([, { phase }]) => phase)?.[0];
    else if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
      const { text = "", metadata } = this.#thoughts.get(part.id) ?? {};
      this.#thoughts.set(part.id, {
        text: "delta" in part ? text + part.delta : text,
        metadata: part.providerMetadata ?? metadata,
      });
    }
    return true;
  }

  /** The calls of a reply to the prompt with this digest. Throws unless the provider said that it had finished. */
  calls(after: string | undefined): ModelEvent[] {
    this.#checkEnding();
    return this.#calls.map(({ toolCallId: id, toolName: tool, input, providerMetadata: metadata }, position) => {
      // The reasoning led to the whole round, and goes back once, before its first call.
      const thoughts = position === 0 ? [...this.#thoughts.values()] : [];
      const event = { type: "call" as const, id, tool, arguments: this.#written.restore(tool, input) };
      if (thoughts.length === 0 && !metadata) return event;
      return { ...event, echo: JSON.parse(JSON.stringify({ thoughts, metadata, after } satisfies Echo)) };
    });
  }

  /** The provider's count, which includes reasoning. Without one, the output is estimated from all that came. */
  usage(): ModelEvent {
    const { usage, finishReason } = this.#finish ?? {};
    const inputTokens = Math.max(usage?.inputTokens.total ?? 0, 0);
    const outputTokens = Math.max(usage?.outputTokens.total ?? 0, 0) || tokensIn(this.#characters);
    const truncated = finishReason?.unified === "length";
    return { type: "usage", usage: { inputTokens, outputTokens }, ...(truncated && { truncated }) };
  }

  #checkEnding(): void {
    const { unified = "error", raw } = this.#finish?.finishReason ?? {};
    if (raw === "MALFORMED_FUNCTION_CALL") throw new ModelError("malformed", "wrote a call that it could not parse");
    // Some SDKs make up a reason for a stream that just stops. A whole one has the provider's own, or its usage.
    const justStopped = !raw && (unified === "other" || this.#finish?.usage.outputTokens.total === undefined);
    if (unified === "error" || raw === "error" || justStopped)
      throw new ModelError("unavailable", "stopped before it had finished");
    if (unified === "content-filter") throw new ModelError("refused", `gave no answer (${raw ?? unified})`);
    if (unified === "length" && !this.#spoke && this.#calls.length === 0) {
      const advice = "Set its effort, or choose a model that thinks less.";
      throw new ModelError("refused", `used its ${this.#maxTokens} tokens before it answered. ${advice}`);
    }
  }
}
