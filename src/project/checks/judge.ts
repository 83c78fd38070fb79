import type { Turn, TurnCall } from "../../assistant/assistant-interface.js";
import { isObject, type Json, type JsonObject } from "../../protocol/json.js";
import type { CallResult } from "../../protocol/result.js";
import type { Expectation } from "./read.js";

/** Each way in which a turn differs from what was expected. */
export function* judge(expect: Expectation, turn: Turn): Iterable<string> {
  const expected = (what: string): string => `Expected ${what}, but it ${describe(turn)}.`;
  const { calls, confirmation, teamRequest } = turn;

  if (expect.call) {
    const made = calls.filter(({ tool }) => tool === expect.call);
    const call = made.find((one) => includes(one.arguments, expect.arguments ?? {})) ?? made[0];
    if (call) yield* [...judgeArguments(expect, call.arguments), ...judgeResult(expect, call)];
    else yield expected(`a call to ${expect.call}`);
  }
  if (expect.confirm) {
    if (confirmation?.tool === expect.confirm) yield* judgeArguments(expect, confirmation.arguments);
    else yield expected(`a request to approve ${expect.confirm}`);
  }
  if (expect.refused) {
    const call = calls.find(({ tool, result }) => tool === expect.refused && outcomeOf(result) === "refused_by_rule");
    if (call) yield* judgeArguments(expect, call.arguments);
    else yield expected(`a rule to refuse ${expect.refused}`);
  }
  if (expect.team) {
    if (teamRequest?.tool === expect.team) yield* judgeArguments(expect, teamRequest.arguments);
    else yield expected(`${expect.team} to go to the team`);
  }
  if (expect.ask) {
    const names = expect.ask === true ? [] : expect.ask;
    const missing = missingIn(turn);
    if (!missing || !names.every((name) => missing.includes(name))) {
      yield expected(names.length > 0 ? `a question about ${names.join(" and ")}` : "a question");
    }
  }
  const labels = turn.choices?.map(({ label }) => label) ?? [];
  for (const words of [expect.choices ?? []].flat()) {
    if (labels.some((label) => label.toLowerCase().includes(words.toLowerCase()))) continue;
    const offered = labels.map((label) => `"${label}"`).join(", ") || "none";
    yield `Expected a choice with "${words}", but it offered ${offered}.`;
  }
  if (expect.verify && !turn.needsVerification) yield expected("a request to verify");
  if (expect.no_call && (calls.some(({ quiet }) => !quiet) || confirmation)) yield expected("no call");
  if (expect.card !== undefined && expect.card !== Boolean(turn.card)) {
    yield expect.card ? "Expected a card, but there was none." : "Expected no card, but there was one.";
  }

  const shown = [turn.text, JSON.stringify(turn.card ?? "")].join("\n").toLowerCase();
  for (const words of [expect.reply_contains ?? []].flat()) {
    if (!turn.text.toLowerCase().includes(words.toLowerCase())) yield `Expected the reply to contain "${words}".`;
  }
  for (const words of [expect.reply_lacks ?? []].flat()) {
    if (shown.includes(words.toLowerCase())) yield `Expected neither reply nor card to contain "${words}".`;
  }
}

function* judgeArguments(expect: Expectation, given: JsonObject): Iterable<string> {
  for (const [name, value] of Object.entries(expect.arguments ?? {})) {
    if (includes(given[name], value)) continue;
    yield `Expected ${name} to be ${JSON.stringify(value)}, but it was ${JSON.stringify(given[name]) ?? "not given"}.`;
  }
}

/** With no `result` named, any answer from the API will do, but a call that never left will not. */
function* judgeResult(expect: Expectation, { tool, result }: TurnCall): Iterable<string> {
  const actual = outcomeOf(result);
  if (expect.result ? expect.result === actual : result.status !== undefined) return;
  const detail = result.ok ? "" : ` ${result.detail}`;
  yield `Expected ${tool} to end as ${expect.result ?? "ok"}, but it ended as ${actual}.${detail}`;
}

function outcomeOf(result: CallResult): string {
  return result.ok ? "ok" : result.code;
}

/** Values compare as text, an object may hold more than was expected, and `null` expects nothing to be there. */
function includes(actual: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) && actual.length === wanted.length && wanted.every((one, at) => includes(actual[at], one))
    );
  }
  if (isObject(wanted))
    return isObject(actual) && Object.entries(wanted).every(([key, one]) => includes(actual[key], one));
  if (wanted === null || actual === null || actual === undefined) return (actual ?? null) === wanted;
  return typeof actual !== "object" && String(actual) === String(wanted);
}

/** What the turn asked for, if it asked. A model asks in its own words, which name no parameter. */
function missingIn({ history, text, calls }: Turn): string[] | undefined {
  const last = history.at(-1);
  if (last?.role !== "assistant") return undefined;
  // Tools that are only offered beside an answer or a person are no question.
  if (last.asked && (last.asked.tool || !(last.offer || last.card || last.citations))) return last.asked.missing;
  return calls.length === 0 && !last.approval && !last.offer && /[?？]/.test(text) ? [] : undefined;
}

function describe(turn: Turn): string {
  const missing = missingIn(turn);
  if (turn.teamRequest) return `passed ${turn.teamRequest.tool} to the team`;
  const calls = turn.calls.map(({ tool, result }) =>
    result.ok ? tool : `${tool}, which ended as ${result.code} (${result.detail})`,
  );
  if (calls.length > 0) return `called ${calls.join(" and ")}`;
  if (turn.confirmation) return `asked to approve ${turn.confirmation.tool}`;
  if (turn.needsVerification) return "asked the visitor to verify";
  if (!missing) return "called nothing and asked nothing";
  return missing.length > 0 ? `asked for ${missing.join(" and ")}` : "asked a question";
}
