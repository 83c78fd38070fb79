import type { LanguageModelV3Message, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Json } from "../protocol/json.js";
import type { Echo } from "./echo.js";
import type { Prompt, PromptCall } from "./model.js";

export interface Recipient {
  /** `provider/model`. */
  name: string;
  cacheMarker?: SharedV3ProviderOptions;
  /** A call's arguments, under the names that the model sees. */
  argumentsOf(call: PromptCall): Json;
}

type AssistantParts = Extract<LanguageModelV3Message, { role: "assistant" }>["content"];

/** Nine letters and digits: the one form of id that every provider takes, Mistral included. */
const portableId = (position: number): string => `call${String(position).padStart(5, "0")}`;

/** The prompt as the SDKs take it. Its history may come from any model, or from the built-in engine. */
export function sdkMessages(prompt: Prompt, recipient: Recipient): LanguageModelV3Message[] {
  const messages: LanguageModelV3Message[] = [];
  let toolCallId = "";
  for (const message of prompt.messages) {
    const text = message.content.trim() ? [{ type: "text" as const, text: message.content }] : [];
    if (message.role === "tool") {
      const output = { type: "text" as const, value: message.content };
      messages.push({ role: "tool", content: [{ type: "tool-result", toolCallId, toolName: message.tool, output }] });
    } else if (message.role === "assistant" && message.call) {
      const { call } = message;
      const echo = call.echo?.from === recipient.name ? (call.echo as Echo) : undefined;
      toolCallId = echo ? call.id : portableId(messages.length);
      const content: AssistantParts = [
        ...(echo?.thoughts ?? []).map(({ text, metadata }) => ({
          type: "reasoning" as const,
          text,
          providerOptions: metadata,
        })),
        ...text,
        {
          type: "tool-call",
          toolCallId,
          toolName: call.tool,
          input: recipient.argumentsOf(call),
          providerOptions: echo?.metadata,
        },
      ];
      messages.push({ role: "assistant", content });
    } else if (text.length > 0) {
      messages.push({ role: message.role, content: text });
    }
  }
  // One marker caches the tools and the instructions for every visitor, the other this conversation so far.
  const providerOptions = recipient.cacheMarker;
  const last = messages.at(-1);
  if (last) last.providerOptions = providerOptions;
  return prompt.system ? [{ role: "system", content: prompt.system, providerOptions }, ...messages] : messages;
}
