import type { ModelMessage, ToolResultPart } from "ai";
import type { GroundingMessage } from "../grounding/index.js";
import { isObject, type JsonObject } from "../protocol/json.js";

/** What a tool answered. An error or a denial may repeat the model's own guess, so it is nothing. */
function contentOf({ output }: ToolResultPart): string {
  if (output.type === "text") return output.value;
  if (output.type === "json") return JSON.stringify(output.value);
  return output.type === "content"
    ? output.value.map((part) => (part.type === "text" ? part.text : "")).join("\n")
    : "";
}

/** The AI SDK's messages, as the grounding check reads them. Instructions are no source. */
export function sourcesIn(messages: ModelMessage[]): GroundingMessage[] {
  const sources: GroundingMessage[] = [];
  const calls = new Map<string, GroundingMessage["call"]>();
  for (const { role, content } of messages) {
    if (role === "system") continue;
    for (const part of typeof content === "string" ? [{ type: "text" as const, text: content }] : content) {
      if (part.type === "text") sources.push({ role, content: part.text });
      else if (part.type === "tool-call" && isObject(part.input))
        calls.set(part.toolCallId, { arguments: part.input as JsonObject });
      else if (part.type === "tool-result")
        sources.push({ role: "tool", content: contentOf(part), call: calls.get(part.toolCallId) });
    }
  }
  return sources;
}
