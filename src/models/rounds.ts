import type { PromptCall, PromptMessage } from "./model.js";

type ToolResult = Extract<PromptMessage, { role: "tool" }>;

/** A message as providers take it: a round is one assistant message with all its calls, and then all their results. */
export type GroupedMessage =
  | { role: "user"; content: string }
  | { role: "assistant"; content: string; calls: PromptCall[] }
  | { role: "tool"; results: ToolResult[] };

/** Joins the call-and-result pairs of each round. A pair whose round was trimmed away begins a new one. */
export function groupRounds(messages: PromptMessage[]): GroupedMessage[] {
  const grouped: GroupedMessage[] = [];
  for (const message of messages) {
    const [asked, answered] = [grouped.at(-2), grouped.at(-1)];
    if (message.role === "user") grouped.push(message);
    else if (message.role === "tool") {
      if (answered?.role === "tool") answered.results.push(message);
      else grouped.push({ role: "tool", results: [message] });
    } else if (message.sameRound && message.call && asked?.role === "assistant" && answered?.role === "tool") {
      asked.content += message.content;
      asked.calls.push(message.call);
    } else grouped.push({ role: "assistant", content: message.content, calls: message.call ? [message.call] : [] });
  }
  return grouped;
}
