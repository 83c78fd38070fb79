import { createHash } from "node:crypto";
import type { LanguageModelV3Message, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Prompt } from "../model.js";
import type { ReasoningRule } from "../providers.js";
import { type GroupedMessage, groupRounds } from "../rounds.js";
import type { Echo } from "./reply.js";

interface Format {
  reasoning: ReasoningRule;
  cacheMarker?: SharedV3ProviderOptions;
  /** Set for a model that wants to be told which of its messages were answers, and which only led up to calls. */
  phasesKey?: string;
}

type AssistantMessage = Extract<GroupedMessage, { role: "assistant" }>;

function assistantMessage(
  { content, calls }: AssistantMessage,
  { reasoning, phasesKey }: Format,
  inThisTurn: boolean,
  digest: string | undefined,
): LanguageModelV3Message {
  const echoes = calls.map(({ echo = {} }): Echo => (digest && echo.after !== digest ? {} : echo));
  const isWanted = inThisTurn || reasoning === "all" || reasoning === "required";
  const thoughts = isWanted ? echoes.flatMap((echo) => echo.thoughts ?? []) : [];
  if (reasoning === "required" && thoughts.length === 0) thoughts.push({ text: "" });
  const phase = phasesKey ? { [phasesKey]: { phase: calls.length > 0 ? "commentary" : "final_answer" } } : undefined;
  return {
    role: "assistant",
    content: [
      ...thoughts.map(({ text, metadata }) => ({ type: "reasoning" as const, text, providerOptions: metadata })),
      ...(content ? [{ type: "text" as const, text: content, providerOptions: phase }] : []),
      ...calls.map(({ id, tool, arguments: input }, position) => ({
        type: "tool-call" as const,
        toolCallId: id,
        toolName: tool,
        input,
        providerOptions: echoes[position]?.metadata,
      })),
    ],
  };
}

function otherMessage(message: Exclude<GroupedMessage, AssistantMessage>): LanguageModelV3Message {
  if (message.role === "user") return { role: "user", content: [{ type: "text", text: message.content }] };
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

/**
 * A prompt as an SDK takes it. Where reasoning is bound to all that came before it, `digest` stands for this prompt.
 * A call keeps the digest, and its reasoning is left out once a trim or another set of tools has changed what precedes it.
 */
export function sdkPrompt(
  { system, tools, messages: given }: Prompt,
  format: Format,
): { messages: LanguageModelV3Message[]; digest?: string } {
  const grouped = groupRounds(given);
  const turnStart = grouped.findLastIndex(({ role }) => role === "user");
  const hash = format.reasoning === "bound" ? createHash("sha256").update(JSON.stringify([system, tools])) : undefined;
  const digest = (): string | undefined => hash?.copy().digest("base64url");
  const messages = grouped.map((message, index) => {
    const converted =
      message.role === "assistant"
        ? assistantMessage(message, format, index > turnStart, digest())
        : otherMessage(message);
    hash?.update(JSON.stringify(converted));
    return converted;
  });
  // One marker caches the tools and the instructions for every visitor, the other this conversation so far.
  const last = messages.at(-1);
  if (last) last.providerOptions = format.cacheMarker;
  if (system) messages.unshift({ role: "system", content: system, providerOptions: format.cacheMarker });
  return { messages, digest: digest() };
}
