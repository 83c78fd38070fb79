import type { Card } from "../../protocol/card.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import type { CallFailure, CallResult } from "../../protocol/result.js";
import type { ToolProfile } from "../../tool/profile.js";
import type { TurnCall } from "../assistant-interface.js";
import { inline } from "../wording/inline.js";
import { cardText, failureLine, isInDoubt, listCard, outcomeLine, resultText } from "../wording/result.js";
import type { OpenTurn } from "./log.js";

/** A call that was made, or an event, which has no result. */
export interface MadeCall extends Omit<TurnCall, "result"> {
  id: string;
  /** What the provider needs to see again with this call. */
  echo?: JsonObject;
  result?: CallResult;
}

/** Puts a round in the history and the trace, and tells the visitor what must not wait for a model. */
export function recordCalls(turn: OpenTurn, round: MadeCall[]): void {
  const { phrases, log } = turn;
  const calls: TurnCall[] = [];
  for (const [index, { id, echo, result, ...call }] of round.entries()) {
    const code = !result || result.ok ? undefined : isInDoubt(result) ? "outcome_unknown" : result.code;
    log.addEntry({
      role: "tool",
      content: result?.text ?? "The event was sent.",
      call: { id, tool: call.tool, arguments: call.arguments, ...(echo && { echo }) },
      ...(index > 0 && { sameRound: true }),
      ...(code && { code }),
      ...(call.key && { key: call.key }),
    });
    if (result) calls.push({ ...call, result });
    else fire(turn, call.tool, call.arguments);
  }
  for (const call of calls) forgiveCorrected(turn, call);
  for (const call of calls) log.addCall(call);

  const card = listCard(cardsOf(calls), phrases);
  if (card) log.showCard(card);
  for (const call of calls) tellOutcome(turn, call, calls.length > 1);
  if (calls.some(({ result }) => !result.ok && result.code === "verification_required")) askToVerify(turn);
}

/** Says what calls found, in code's own words. */
export function describeCalls({ setup, phrases, input, log }: OpenTurn, calls: readonly TurnCall[]): void {
  const card = listCard(cardsOf(calls.filter(({ result }) => result.ok && !result.empty)), phrases);
  if (card) {
    log.showCard(card);
    log.output.say(cardText(card), true);
  }
  for (const call of calls) {
    const { tool, result } = call;
    // Fields that stand apart from their card would not say which result they belong to.
    if (!result.ok || result.pending || (calls.length > 1 && result.card)) continue;
    const text = resultText(setup.tools.get(tool), result, phrases, input.showRawResults);
    log.output.say(text && calls.length > 1 ? `${nameOf(call, setup.tools.get(tool))}:\n${text}` : text);
  }
}

export function askToVerify({ context, phrases, log }: OpenTurn, words = phrases.verify): void {
  log.output.say(words);
  log.waitFor({ needsVerification: true, ...(!context.visitor?.verified && { wasAnonymous: true }) });
}

/** The cards of calls. That of an empty result counts only when there is no other. */
function cardsOf(calls: readonly TurnCall[]): Card[] {
  const results = calls.flatMap(({ result }) => (result.ok && result.card ? { ...result, card: result.card } : []));
  const found = results.filter(({ empty }) => !empty);
  return (found.length > 0 ? found : results.slice(-1)).map(({ card }) => card);
}

/** What tells a call from the others of its turn: its values, or else its tool. */
function nameOf({ tool, arguments: args }: TurnCall, profile: ToolProfile | undefined): string {
  return inline(Object.values(args)) || (profile?.displayName ?? tool);
}

function tellOutcome(turn: OpenTurn, call: TurnCall, isOneOfSeveral: boolean): void {
  const { tool, key, result } = call;
  const { phrases, log } = turn;
  const profile = turn.setup.tools.get(tool);
  if (result.ok ? result.pending : result.code === "verification_required") return;
  if (result.ok && profile?.emitsEvent && !result.empty && !result.truncated)
    fire(turn, profile.emitsEvent, result.data);
  if (profile ? profile.effect === "write" : key) {
    log.output.say(outcomeLine(profile?.displayName ?? tool, result, phrases));
  } else if (!result.ok) {
    const line = failureLine(result, phrases);
    log.output.owed.set(result, isOneOfSeveral ? `${nameOf(call, profile)}: ${line}` : line);
  }
}

function fire({ log }: OpenTurn, name: string, data: Json): void {
  log.markUnshareable();
  log.output.emit({ type: "event", name, data });
}

/** A value that the API turned down, and that the model then put right, is no failure to tell the visitor of. */
function forgiveCorrected({ log }: OpenTurn, { tool, result }: TurnCall): void {
  const isCorrected = (failure: CallFailure): boolean =>
    (failure.status === 400 || failure.status === 422) && log.output.owed.has(failure);
  const earlier = log.calls.findLast((one) => one.tool === tool && !one.result.ok && isCorrected(one.result));
  if (result.ok && earlier) log.output.owed.delete(earlier.result);
}
