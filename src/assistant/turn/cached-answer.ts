import { findEmails, findPhones } from "../../extract/contacts.js";
import { prepareDates } from "../../extract/dates/prepare.js";
import { findDates } from "../../extract/dates.js";
import type { ToolEntry } from "../../protocol/history.js";
import type { TurnEvent } from "../../protocol/turn-event.js";
import { visitorForModel } from "../model/context.js";
import { isQuestion } from "../phrases/plain-answer.js";
import type { TurnFacts } from "../turn-view.js";
import type { OpenTurn } from "./log.js";

const LIFETIME_MS = 10 * 60_000;

/** Only an opening question has a key. The tools that are bound follow from those offered and the message. */
export function answerKey(turn: TurnFacts): string | undefined {
  const { setup, history, input, context, survey } = turn;
  // The owner is trying things out, and may be shown what a visitor may not.
  if (history.length > 0 || !input.text || input.showRawResults || context.channel === "test") return undefined;
  const hasModel = !!setup.model && !input.engineOnly;
  // A model that may be told of the visitor would answer them differently.
  if (hasModel && visitorForModel(turn, [...survey.offered, ...setup.events])) return undefined;
  const { agent, channel = "website", language, timeZone, screen, url, page } = context;
  const offered = survey.offered.map(({ name }) => name);
  return JSON.stringify([agent, channel, language, timeZone, screen, url, page, offered, hasModel, input.text.trim()]);
}

export async function serveAnswer(turn: OpenTurn, key: string): Promise<boolean> {
  const { setup, context, log } = turn;
  const cached = setup.answers.get(key);
  if (!cached || Math.abs(context.now.getTime() - cached.storedAt) >= LIFETIME_MS) return false;
  cached.timeless ??= await holdsForAnyone(turn);
  if (!cached.timeless) return false;
  const { events, results, shows }: { events: TurnEvent[]; results: ToolEntry[]; shows: string[] } = JSON.parse(
    cached.json,
  );
  log.note({ by: "cache", action: "answer", reason: "The same opening question was answered a moment ago." });
  for (const result of results) log.addEntry(result);
  for (const id of shows) log.show(id);
  for (const event of events) {
    if (event.type === "card") log.showCard(event.card);
    else if (event.type === "citations") log.cite(event.citations);
    else log.output.emit(event);
  }
  return true;
}

export function keepAnswer({ setup, context, signal, log }: OpenTurn, key: string): void {
  const { calls, entries, output } = log;
  const isFounded = calls.length > 0 || output.events.some(({ type }) => type === "citations");
  if (!log.isShareable || signal.aborted || (!isFounded && isQuestion(output.text))) return;
  const shareable = calls.every(({ tool, result }) => {
    const profile = setup.tools.get(tool);
    const allowed = profile?.cacheAnswers && profile.effect === "read" && !profile.personal;
    return allowed && result.ok && !result.truncated && !result.pending;
  });
  if (!shareable) return;
  const results = entries.filter(({ role }) => role === "tool");
  const events = output.events.filter(({ type }) => type !== "call_started" && type !== "call_ended");
  setup.answers.set(key, {
    storedAt: context.now.getTime(),
    json: JSON.stringify({ events, results, shows: log.shows }),
  });
}

async function holdsForAnyone({ input: { text = "" }, context }: TurnFacts): Promise<boolean> {
  if (findEmails(text).length > 0 || findPhones(text).length > 0) return false;
  await prepareDates();
  return !findDates(text, context).some(({ relative }) => relative);
}
