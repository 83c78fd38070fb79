import { LRUCache } from "lru-cache";
import { findEmails, findPhones } from "../extract/contacts.js";
import { prepareDates } from "../extract/dates/prepare.js";
import { findDates } from "../extract/dates.js";
import type { ToolEntry } from "../protocol/history.js";
import type { TurnEvent } from "../protocol/turn-event.js";
import { addEntry, note, type Outcome, type TurnState } from "./turn/state.js";

interface CachedAnswer {
  storedAt: number;
  /** Whether it may be served. That takes a search for dates, so it is left until the question is repeated. */
  timeless?: boolean;
  /** `{ events, results, outcome }` as JSON, so that no two visitors share an object. */
  json: string;
}

/** It belongs to one assistant, and any change to tools, knowledge or the agent makes a new one. */
export type AnswerCache = LRUCache<string, CachedAnswer>;

const LIFETIME_MS = 10 * 60_000;

export function createAnswerCache(): AnswerCache {
  return new LRUCache({ maxSize: 4_000_000, sizeCalculation: ({ json }, key) => json.length + key.length });
}

/** Only an opening question has a key. The tools that are bound follow from those offered and the message. */
export function answerKey({ history, input, context, survey, text, model }: TurnState): string | undefined {
  // The owner is trying things out, and may be shown what a visitor may not.
  if (history.length > 0 || !text || input.showRawResults || context.channel === "test") return undefined;
  const { agent, channel = "website", language, timeZone, screen, url, page } = context;
  const offered = survey.offered.map(({ name }) => name);
  return JSON.stringify([agent, channel, language, timeZone, screen, url, page, offered, !model, text.trim()]);
}

export async function serveAnswer(turn: TurnState, key: string): Promise<boolean> {
  const cached = turn.setup.answers.get(key);
  if (!cached || Math.abs(turn.now.getTime() - cached.storedAt) >= LIFETIME_MS) return false;
  cached.timeless ??= await holdsForAnyone(turn);
  if (!cached.timeless) return false;
  const { events, results, outcome }: { events: TurnEvent[]; results: ToolEntry[]; outcome: Outcome } = JSON.parse(
    cached.json,
  );
  note(turn, { by: "cache", action: "answer", reason: "The same opening question was answered a moment ago." });
  for (const result of results) addEntry(turn, result);
  turn.outcome = outcome;
  for (const event of events) turn.output.emit(event);
  return true;
}

export function keepAnswer(turn: TurnState, key: string): void {
  const { card, citations, ...open } = turn.outcome;
  const { text } = turn.output;
  const asks = Object.keys(open).length > 0 || (turn.calls.length === 0 && !citations && /[?？؟]/.test(text));
  if (asks || turn.unique || turn.trace.fallback || turn.signal.aborted) return;
  const shareable = turn.calls.every(({ tool, result }) => {
    const profile = turn.setup.tools.get(tool);
    const allowed = profile?.cacheAnswers && profile.effect === "read" && !profile.personal;
    return allowed && result.ok && !result.truncated && !result.pending;
  });
  if (!shareable) return;
  const results = turn.entries.filter(({ role }) => role === "tool");
  const events = turn.output.events.filter(({ type }) => type !== "call_started" && type !== "call_ended");
  const json = JSON.stringify({ events, results, outcome: { card, citations } });
  turn.setup.answers.set(key, { storedAt: turn.now.getTime(), json });
}

async function holdsForAnyone({ text, context }: TurnState): Promise<boolean> {
  if (findEmails(text).length > 0 || findPhones(text).length > 0) return false;
  await prepareDates();
  return !findDates(text, context).some(({ relative }) => relative);
}
