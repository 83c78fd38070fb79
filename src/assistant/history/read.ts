import type { History, HistoryEntry, ToolEntry } from "../../protocol/history.js";
import { canonical, type JsonObject } from "../../protocol/json.js";
import type { TurnFacts } from "../turn-view.js";

export function languageIn(history: History): string | undefined {
  const entry = history.findLast((one) => one.role === "user" && one.language);
  return entry?.role === "user" ? entry.language : undefined;
}

/** The tools that were called, asked about or proposed, the latest first. */
export function toolsInUse(history: History): string[] {
  const names = new Set<string>();
  for (const entry of history.toReversed()) {
    if (entry.role === "tool" && entry.call) names.add(entry.call.tool);
    if (entry.role !== "assistant") continue;
    const tool = entry.approval?.tool ?? entry.asked?.tool;
    for (const name of tool ? [tool] : (entry.asked?.candidates ?? [])) names.add(name);
  }
  return [...names];
}

export function isCallOf(entry: HistoryEntry, tool: string, args: JsonObject): entry is ToolEntry {
  return entry.role === "tool" && entry.call?.tool === tool && canonical(entry.call.arguments) === canonical(args);
}

export function transcriptOf(history: History): string {
  const speakers = { user: "Visitor", assistant: "Assistant", member: "Team" };
  return history
    .flatMap((entry) =>
      entry.role === "tool" || entry.role === "handoff" ? [] : `${speakers[entry.role]}: ${entry.content}`,
    )
    .join("\n");
}

/** An unverified visitor's history is read without the results of verified-only tools, wherever those are offered. */
export function readableBy({ setup, context }: TurnFacts, history: History): History {
  if (context.visitor?.verified === true) return history;
  return history.filter((entry) => entry.role !== "tool" || !setup.tools.get(entry.call?.tool ?? "")?.verifiedOnly);
}
