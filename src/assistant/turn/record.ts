import type { Card } from "../../protocol/card.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import type { CallFailure, CallResult } from "../../protocol/result.js";
import type { RuleVerdict } from "../../protocol/rules.js";
import type { TeamRequest } from "../../protocol/team-request.js";
import { needsTeamText, teamWaitOf } from "../approvals/team.js";
import type { TurnCall } from "../assistant-interface.js";
import type { Claim } from "../options.js";
import type { QuietCall } from "../turn-view.js";
import { inline } from "../wording/inline.js";
import {
  accessLine,
  cardText,
  failureLine,
  isInDoubt,
  listCard,
  outcomeLine,
  resultText,
  ruleLine,
  type TeamOutcome,
} from "../wording/result.js";
import { actionName } from "../wording/tool-texts.js";
import type { OpenTurn } from "./log.js";

/** A call that was made, or an event, which has no result. */
export interface MadeCall extends Omit<TurnCall, "result"> {
  id: string;
  /** What the provider needs to see again with this call. */
  echo?: JsonObject;
  /** The engine only looks. */
  quiet?: true;
  result?: CallResult;
  rules?: RuleVerdict[];
  /** With it, a call that ended as `needs_team` is put before the team. */
  claim?: Pick<Claim, "id" | "revision">;
  /** The id of the request to the team that this call carries out. */
  decides?: string;
}

const WAITS_FOR_TEAM =
  "Not done yet: this waits for a person on the team to decide. The visitor knows, so do not repeat it.";
const NEXT_TIME = "Not sent: only one call goes to the team for a message. Make it again if the visitor says so.";

/** Puts a round in the history and the trace, and tells the visitor what must not wait for a model. */
export function recordCalls(turn: OpenTurn, round: MadeCall[]): void {
  const { context, phrases, log } = turn;
  const recorded: { call: TurnCall; rules?: RuleVerdict[]; team?: TeamOutcome; quietId?: string }[] = [];
  for (const [index, made] of round.entries()) {
    const { id, echo, result, rules, claim: _, decides, quiet: isLook, ...call } = made;
    const quiet = isLook && result && needsNoWord(turn, result);
    const code = !result || result.ok ? undefined : isInDoubt(result) ? "outcome_unknown" : result.code;
    const wanted = teamRequestOf(made);
    const request = log.teamRequest ? undefined : wanted;
    const team = wanted && (request ? "asked" : "put_off");
    if (request) log.askTeam(request);
    log.addEntry({
      role: "tool",
      content: contentOf(result, team),
      call: { id, tool: call.tool, arguments: call.arguments, ...(echo && { echo }) },
      ...(index > 0 && { sameRound: true }),
      ...(quiet && { quiet }),
      ...(code && { code }),
      ...(call.key && { key: call.key }),
      ...(request && { team: teamWaitOf(request.id, context.visitor) }),
      ...(decides && { decides }),
    });
    if (result) recorded.push({ call: { ...call, result }, rules, team, quietId: quiet ? id : undefined });
    else fire(turn, call.tool, call.arguments);
  }
  const told = recorded.filter(({ quietId }) => !quietId);
  const calls = told.map(({ call }) => call);
  for (const call of calls) forgiveCorrected(turn, call);
  for (const { call, rules, quietId } of recorded) log.addCall(call, rules, quietId);

  const card = listCard(cardsOf(calls), phrases);
  if (card) log.showCard(card);
  for (const { call, team } of told) tellOutcome(turn, call, calls.length > 1, team);
  if (!calls.some(({ result }) => !result.ok && result.code === "verification_required")) return;
  // The team's decision starts no verification, since no message of the visitor's would be answered after it.
  if (round.some(({ decides }) => decides)) log.output.say(phrases.proofExpired);
  else askToVerify(turn);
}

/** Even after a look, the visitor must hear of a running job, or that they have to sign in. */
function needsNoWord({ phrases }: OpenTurn, result: CallResult): boolean {
  return result.ok ? !result.pending : result.code !== "verification_required" && !accessLine(result, phrases);
}

/** Tells the visitor of looks that turned out to be the answer. */
export function showLooks(turn: OpenTurn, looks: QuietCall[]): void {
  for (const look of new Set(looks.filter(({ id }) => !turn.log.shows.includes(id)))) {
    turn.log.show(look.id);
    tellOutcome(turn, look, false);
  }
}

function teamRequestOf({ tool, arguments: args, result, claim }: MadeCall): TeamRequest | undefined {
  if (!claim || result?.ok !== false || result.code !== "needs_team" || !result.terms) return undefined;
  return { id: claim.id, tool, revision: claim.revision, arguments: structuredClone(args), terms: result.terms };
}

/** What a model reads of a call, now and in later turns. */
function contentOf(result: CallResult | undefined, team?: TeamOutcome): string {
  if (!result || result.ok) return result?.text ?? "The event was sent.";
  if (result.code === "refused_by_rule") return `${result.text} The visitor has been told, so do not repeat it.`;
  if (result.code !== "needs_team") return result.text;
  if (team === "put_off") return NEXT_TIME;
  return team ? `${WAITS_FOR_TEAM} ${result.reason ?? ""}`.trim() : needsTeamText(result.text, result.reason);
}

/** Says what calls found, in code's own words. */
export function describeCalls(turn: OpenTurn, calls: readonly TurnCall[]): void {
  const { setup, phrases, input, log } = turn;
  const card = listCard(cardsOf(calls.filter(({ result }) => result.ok && !result.empty)), phrases);
  if (card) {
    log.showCard(card);
    log.output.say(cardText(card), true);
  }
  for (const call of calls) {
    const { tool, result } = call;
    if (!result.ok || result.pending) continue;
    const text = resultText(setup.tools.get(tool), result, phrases, input.showRawResults);
    log.output.say(text && calls.length > 1 ? `${nameOf(turn, call)}:\n${text}` : text);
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
function nameOf(turn: OpenTurn, { tool, arguments: args }: TurnCall): string {
  return inline(Object.values(args)) || actionName(turn, tool);
}

function tellOutcome(turn: OpenTurn, call: TurnCall, isOneOfSeveral: boolean, team?: TeamOutcome): void {
  const { tool, key, result } = call;
  const { phrases, log } = turn;
  const profile = turn.setup.tools.get(tool);
  if (result.ok ? result.pending : result.code === "verification_required") return;
  if (result.ok && profile?.emitsEvent && !result.empty && !result.truncated)
    fire(turn, profile.emitsEvent, result.data);
  const action = actionName(turn, tool);
  const ruled = result.ok ? undefined : ruleLine(turn, action, result, team);
  if (ruled && !isOneOfSeveral) {
    log.output.sayOnce(ruled);
  } else if (profile ? profile.effect === "write" : key) {
    log.output.say(outcomeLine(action, result, phrases));
  } else if (!result.ok) {
    const line = ruled ?? failureLine(result, phrases);
    log.output.owed.set(result, isOneOfSeveral ? `${nameOf(turn, call)}: ${line}` : line);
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
