import type { LanguageModelV3StreamPart, LanguageModelV3ToolCall } from "@ai-sdk/provider";
import type { JsonObject } from "../protocol/json.js";
import type { Echo, Thought } from "./echo.js";
import type { ModelEvent } from "./model.js";
import { ModelError } from "./model-error.js";

export interface Sender {
  /** `provider/model`. */
  name: string;
  /** A call's arguments, under the tool's own names. */
  argumentsOf(call: LanguageModelV3ToolCall): string;
}

function echoOf(from: string, thoughts: Thought[], call: LanguageModelV3ToolCall): JsonObject | undefined {
  if (thoughts.length === 0 && !call.providerMetadata) return undefined;
  const echo: Echo = { from, thoughts, metadata: call.providerMetadata };
  return JSON.parse(JSON.stringify(echo));
}

/** Text is passed on as it comes. Calls wait for the end, so that a stream cut short proposes none. */
export async function* sdkEvents(
  parts: AsyncIterable<LanguageModelV3StreamPart>,
  sender: Sender,
): AsyncGenerator<ModelEvent> {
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

  const { unified = "other", raw } = finish?.finishReason ?? {};
  if (raw === "MALFORMED_FUNCTION_CALL") throw new ModelError("malformed", "wrote a call that it could not parse");
  if (!finish || unified === "error" || (unified === "other" && !raw)) {
    throw new ModelError("unavailable", `stopped before it had finished${raw ? ` (${raw})` : ""}`);
  }
  if (!spoke && calls.length === 0 && (unified === "length" || unified === "content-filter")) {
    throw new ModelError("refused", `gave no answer (${raw ?? unified})`);
  }
  for (const call of calls) {
    const echo = echoOf(sender.name, [...thoughts.values()], call);
    yield {
      type: "call",
      id: call.toolCallId,
      tool: call.toolName,
      arguments: sender.argumentsOf(call),
      ...(echo && { echo }),
    };
  }
  const { inputTokens, outputTokens } = finish.usage;
  yield { type: "usage", usage: { inputTokens: inputTokens.total ?? 0, outputTokens: outputTokens.total ?? 0 } };
}
