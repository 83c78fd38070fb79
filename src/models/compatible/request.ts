import type { Prompt } from "../model.js";
import { type GroupedMessage, groupRounds } from "../rounds.js";

function wireMessages(message: GroupedMessage): object[] {
  if (message.role === "tool") {
    return message.results.map(({ role, callId, content }) => ({ role, tool_call_id: callId, content }));
  }
  const { role, content } = message;
  if (role === "user" || message.calls.length === 0) return [{ role, content }];
  const tool_calls = message.calls.map(({ id, tool, arguments: args, echo }) => ({
    id,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(args) },
    extra_content: echo?.extra,
  }));
  return [{ role, content: content || null, reasoning_content: message.calls[0]?.echo?.reasoning, tool_calls }];
}

/** A chat completions request, in only those fields that every compatible server knows. */
export function requestBody(model: string, { system, messages, tools, toolChoice, maxOutputTokens }: Prompt): string {
  return JSON.stringify({
    model,
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...groupRounds(messages).flatMap(wireMessages),
    ],
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      tool_choice: toolChoice ?? "auto",
    }),
    max_tokens: maxOutputTokens,
    stream: true,
    stream_options: { include_usage: true },
  });
}
