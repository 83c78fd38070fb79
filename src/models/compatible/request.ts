import type { Prompt, PromptMessage } from "../model.js";

function wireMessage(message: PromptMessage): object {
  const { role, content } = message;
  if (role === "tool") return { role, tool_call_id: message.callId, content };
  if (role === "user" || !message.call) return { role, content };
  const { id, tool, arguments: args, echo } = message.call;
  const call = {
    id,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(args) },
    extra_content: echo?.extra,
  };
  return { role, content: content || null, reasoning_content: echo?.reasoning, tool_calls: [call] };
}

/** A chat completions request, in only those fields that every compatible server knows. */
export function requestBody(model: string, { system, messages, tools, toolChoice, maxOutputTokens }: Prompt): string {
  return JSON.stringify({
    model,
    messages: [...(system ? [{ role: "system", content: system }] : []), ...messages.map(wireMessage)],
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      tool_choice: toolChoice ?? "auto",
    }),
    max_tokens: maxOutputTokens,
    stream: true,
    stream_options: { include_usage: true },
  });
}
