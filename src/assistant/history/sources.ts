import type { History, ToolEntry } from "../../protocol/history.js";

export interface SourceMessage {
  role: "user" | "assistant" | "tool";
  content: string;
  at?: string;
  picked?: true;
  call?: ToolEntry["call"];
}

/** The grounding check caches its parsing by message, so an entry always gives the same one. */
const results = new WeakMap<ToolEntry, SourceMessage>();

/** The conversation as the engine and the grounding check read it. A failed call is no source of anything. */
export function sourcesIn(history: History): SourceMessage[] {
  const messages: SourceMessage[] = [];
  for (const entry of history) {
    if (entry.role === "user" || entry.role === "assistant") messages.push(entry);
    else if (entry.role === "member") messages.push({ role: "assistant", content: entry.content });
    else if (entry.role === "tool" && !entry.code) messages.push(resultOf(entry));
  }
  return messages;
}

function resultOf(entry: ToolEntry): SourceMessage {
  let message = results.get(entry);
  if (!message) {
    // The data is the last line. The owner's description before it may hold examples.
    const data = entry.call && entry.content.slice(entry.content.lastIndexOf("\n") + 1);
    message = { role: "tool", content: data ?? entry.content, call: entry.call };
    results.set(entry, message);
  }
  return message;
}
