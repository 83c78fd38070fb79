import type { LanguageModelV3StreamPart, LanguageModelV3ToolCall, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ModelEvent } from "../model.js";
import { cutShort, ModelError, noAnswer } from "../model-error.js";

type Thought = { text: string; metadata?: SharedV3ProviderMetadata };

/** What a model wants back with its call: its signed or encrypted reasoning. */
export type Echo = { thoughts?: Thought[]; metadata?: SharedV3ProviderMetadata };

function callEvent(call: LanguageModelV3ToolCall, thoughts: Thought[]): ModelEvent {
  const event = { type: "call" as const, id: call.toolCallId, tool: call.toolName, arguments: call.input };
  if (thoughts.length === 0 && !call.providerMetadata) return event;
  const echo: Echo = { thoughts, metadata: call.providerMetadata };
  return { ...event, echo: JSON.parse(JSON.stringify(echo)) };
}

/** Text is passed on as it comes. Calls wait for the end, so that a stream cut short proposes none. */
export async function* sdkEvents(parts: AsyncIterable<LanguageModelV3StreamPart>): AsyncGenerator<ModelEvent> {
  const thoughts = new Map<string, Thought>();
  const calls: LanguageModelV3ToolCall[] = [];
  let spoke = false;
  let finish: Extract<LanguageModelV3StreamPart, { type: "finish" }> | undefined;
  for await (const part of parts) {
    if (part.type === "error") throw part.error;
    if (part.type === "finish") finish = part;
    else if (part.type === "tool-call") calls.push(part);
    else if (part.type === "text-delta" && part.delta) {
      spoke = true;
      yield { type: "text", text: part.delta };
    } else if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
      const { text = "", metadata } = thoughts.get(part.id) ?? {};
      thoughts.set(part.id, {
        text: "delta" in part ? text + part.delta : text,
        metadata: part.providerMetadata ?? metadata,
      });
    }
  }

  if (!finish) throw cutShort();
  const { unified, raw } = finish.finishReason;
  if (raw === "MALFORMED_FUNCTION_CALL") throw new ModelError("malformed", "wrote a call that it could not parse");
  if (unified === "error" || (unified === "other" && !raw)) throw cutShort();
  if (unified === "content-filter" || (unified === "length" && !spoke && calls.length === 0))
    throw noAnswer(raw ?? unified);
  // The reasoning led to the whole round, and goes back once, before its first call.
  for (const [position, call] of calls.entries()) yield callEvent(call, position === 0 ? [...thoughts.values()] : []);
  const { inputTokens, outputTokens } = finish.usage;
  const usage = { inputTokens: inputTokens.total ?? 0, outputTokens: outputTokens.total ?? 0 };
  yield { type: "usage", usage, ...(unified === "length" && { truncated: true }) };
}
