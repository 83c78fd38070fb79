import type { LanguageModelV3Message, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Prompt, PromptMessage } from "../model.js";
import type { Echo } from "./sdk-events.js";

function sdkMessage(message: PromptMessage, inThisTurn: boolean): LanguageModelV3Message {
  if (message.role === "tool") {
    const output = { type: "text" as const, value: message.content };
    return {
      role: "tool",
      content: [{ type: "tool-result", toolCallId: message.callId, toolName: message.tool, output }],
    };
  }
  const text = message.content ? [{ type: "text" as const, text: message.content }] : [];
  if (message.role === "user" || !message.call) return { role: message.role, content: text };
  const { id, tool, arguments: input, echo } = message.call;
  const { thoughts = [], metadata } = (echo ?? {}) as Echo;
  return {
    role: "assistant",
    content: [
      ...(inThisTurn ? thoughts : []).map((thought) => ({
        type: "reasoning" as const,
        text: thought.text,
        providerOptions: thought.metadata,
      })),
      ...text,
      { type: "tool-call", toolCallId: id, toolName: tool, input, providerOptions: metadata },
    ],
  };
}

export function sdkMessages(
  { system, messages }: Prompt,
  cacheMarker?: SharedV3ProviderOptions,
): LanguageModelV3Message[] {
  // Reasoning is needed only within its turn. Anthropic refuses it once the tools or messages before it have changed.
  const turnStart = messages.findLastIndex(({ role }) => role === "user");
  const converted = messages.map((message, index) => sdkMessage(message, index > turnStart));
  // One marker caches the tools and the instructions for every visitor, the other this conversation so far.
  const last = converted.at(-1);
  if (last) last.providerOptions = cacheMarker;
  return system ? [{ role: "system", content: system, providerOptions: cacheMarker }, ...converted] : converted;
}
