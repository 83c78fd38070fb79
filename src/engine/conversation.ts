import { LRUCache } from "lru-cache";
import type { AssistantEntry, ToolEntry, UserEntry } from "../protocol/history.js";
import type { EngineInput } from "./proposal.js";
import { Reading } from "./reading.js";
import { type Request, requestOf } from "./request.js";

/** One message of the visitor's, with what came since the one before. */
export interface Exchange {
  /** The calls that worked, and whose results the visitor was told. */
  results: ToolEntry[];
  /** The assistant's last reply before it. */
  reply?: AssistantEntry;
  /** The label of a choice, and so not the visitor's own words. */
  picked?: true;
  request: Request;
}

/** Further back, a value is more likely stale than meant. It also keeps a turn's cost flat as a conversation grows. */
const MOST_EXCHANGES = 8;
const MOST_ENTRIES = 40;
const MINUTE = 60_000;

/** Earlier messages come up again in every turn. */
const readings = new LRUCache<string, Request>({ maxSize: 200_000, sizeCalculation: (_, key) => key.length + 100 });

export function read(
  { content, at }: Pick<UserEntry, "content" | "at">,
  { now, timeZone, language }: Pick<EngineInput, "now" | "timeZone" | "language">,
): Request {
  const stated = Date.parse(at ?? "");
  const said = Number.isNaN(stated) ? now.getTime() : stated;
  const key = `${Math.floor(said / MINUTE)} ${timeZone} ${language} ${content}`;
  const request = readings.get(key) ?? requestOf(new Reading(content, { now: new Date(said), timeZone, language }));
  readings.set(key, request);
  return request;
}

/** The latest exchanges, oldest first. The last one is the message being answered. */
export function exchangesOf(input: EngineInput, current: Request): Exchange[] {
  const exchanges: Exchange[] = [{ results: [], request: current, ...(input.picked && { picked: true }) }];
  for (const entry of input.history.slice(-MOST_ENTRIES).reverse()) {
    const next = exchanges[0] as Exchange;
    if (entry.role === "assistant") next.reply ??= entry;
    // "It" may be the record of a request that was only put to the visitor.
    if (entry.role === "assistant" && entry.approval)
      next.results.unshift({ role: "tool", content: "", call: entry.approval });
    if (entry.role === "tool" && !entry.code && (!entry.quiet || next.reply?.shows?.includes(entry.call?.id ?? "")))
      next.results.unshift(entry);
    if (entry.role !== "user") continue;
    if (exchanges.length === MOST_EXCHANGES) break;
    exchanges.unshift({ results: [], request: read(entry, input), picked: entry.picked });
  }
  return exchanges;
}

/** The exchanges of the request that the last message carries on: back to the one that no question led to. */
export function threadOf(tool: string, exchanges: Exchange[]): Exchange[] {
  const answers = ({ reply }: Exchange): boolean => (reply?.asked ?? reply?.approval)?.tool === tool;
  const opening = Math.max(
    0,
    exchanges.findLastIndex((exchange) => !answers(exchange)),
  );
  // A message that picks a tool from a list follows the one that asked for it.
  const isPick = exchanges[opening]?.reply?.choices?.some(({ request }) => request?.tool === tool);
  return exchanges.slice(Math.max(0, opening - Number(isPick ?? 0))).filter(({ picked }) => !picked);
}
