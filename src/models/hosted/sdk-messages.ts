import type { LanguageModelV3Message, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Prompt } from "../model.js";
import { type GroupedMessage, groupRounds } from "../rounds.js";
import type { Echo } from "./sdk-events.js";

function sdkMessage(message: GroupedMessage, inThisTurn: boolean): LanguageModelV3Message {
  if (message.role === "tool") {
    return {
      role: "tool",
      content: message.results.map(({ callId, tool, content }) => ({
        type: "tool-result",
        toolCallId: callId,
        toolName: tool,
        output: { type: "text", value: content },
      })),
    };
  }
  const text = message.content ? [{ type: "text" as const, text: message.content }] : [];
  if (message.role === "user") return { role: "user", content: text };
  const thoughts = inThisTurn ? message.calls.flatMap(({ echo }) => (echo as Echo | undefined)?.thoughts ?? []) : [];
  return {
    role: "assistant",
    content: [
      ...thoughts.map((thought) => ({
        type: "reasoning" as const,
        text: thought.text,
        providerOptions: thought.metadata,
      })),
      ...text,
      ...message.calls.map(({ id, tool, arguments: input, echo }) => ({
        type: "tool-call" as const,
        toolCallId: id,
        toolName: tool,
        input,
        providerOptions: (echo as Echo | undefined)?.metadata,
      })),
    ],
  };
}

export function sdkMessages(
  { system, messages }: Prompt,
  cacheMarker?: SharedV3ProviderOptions,
): LanguageModelV3Message[] {
  const grouped = groupRounds(messages);
  // Reasoning is needed only within its turn. Anthropic refuses it once the tools or messages before it have changed.
  const turnStart = grouped.findLastIndex(({ role }) => role === "user");
  const converted = grouped.map((message, index) => sdkMessage(message, index > turnStart));
  // One marker caches the tools and the instructions for every visitor, the other this conversation so far.
  const last = converted.at(-1);
  if (last) last.providerOptions = cacheMarker;
  return system ? [{ role: "system", content: system, providerOptions: cacheMarker }, ...converted] : converted;
}
