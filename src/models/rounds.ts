import type { PromptCall, PromptMessage } from "./model.js";

type ToolResult = Extract<PromptMessage, { role: "tool" }>;

const NO_REPLY = "(No reply was sent.)";

/** A message as providers take it: a round is one assistant message with all its calls, and then all their results. */
export type GroupedMessage =
  | { role: "user"; content: string }
  | { role: "assistant"; content: string; calls: PromptCall[] }
  | { role: "tool"; results: ToolResult[] };

/**
 * Joins the call-and-result pairs of each round. A pair whose round was trimmed away begins a new one.
 * Many chat templates refuse a conversation whose speakers do not take turns. So one speaker's messages in a row are
 * joined too, and the assistant always speaks between a result and the visitor's next message.
 */
export function groupRounds(messages: PromptMessage[]): GroupedMessage[] {
  const grouped: GroupedMessage[] = [];
  for (const message of messages) {
    const last = grouped.at(-1);
    if (message.role === "tool") {
      if (last?.role === "tool") last.results.push(message);
      else grouped.push({ role: "tool", results: [message] });
      continue;
    }
    const { role, content } = message;
    if (role === "user" && last?.role === "tool") grouped.push({ role: "assistant", content: NO_REPLY, calls: [] });
    const calls = role === "assistant" && message.call ? [message.call] : [];
    const open = role === "assistant" && message.sameRound && last?.role === "tool" ? grouped.at(-2) : last;
    if (open?.role === role) {
      open.content = [open.content, content].filter(Boolean).join("\n\n");
      if (open.role === "assistant") open.calls.push(...calls);
    } else grouped.push(role === "user" ? { role, content } : { role, content, calls });
  }
  return grouped;
}
