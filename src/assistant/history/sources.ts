import type { History, ToolEntry } from "../../protocol/history.js";

export interface SourceMessage {
  role: "user" | "assistant" | "tool";
  content: string;
  at?: string;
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
    // The data is one line of JSON, between the owner's description, which may hold examples, and a note in brackets.
    const data = entry.call && entry.content.split("\n").findLast((line) => !line.startsWith("("));
    message = { role: "tool", content: data ?? entry.content, call: entry.call };
    results.set(entry, message);
  }
  return message;
}
