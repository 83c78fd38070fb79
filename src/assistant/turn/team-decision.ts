import { randomUUID } from "node:crypto";
import type { FailureCode } from "../../protocol/result.js";
import type { TeamDecision, TeamRequest } from "../../protocol/team-request.js";
import type { ToolProfile } from "../../tool/profile.js";
import { approvalsOf } from "../approvals/approval.js";
import { decisionId, decisionKey, isAnotherVisitor } from "../approvals/team.js";
import { isCallOf } from "../history/read.js";
import { InvalidTurnError } from "../invalid-turn.js";
import { inline } from "../wording/inline.js";
import { requestName } from "../wording/summary.js";
import { actionName } from "../wording/tool-texts.js";
import { hasLapsed, requestApproval } from "./approval.js";
import { offerPersonForRule } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { describeCalls } from "./record.js";
import { claimAndCall, reportRound } from "./send.js";

/** What a model reads of a request that ended with no call. */
const ENDINGS = {
  declined: "Nothing was sent: a person on the team declined this.",
  lapsed: "Nothing was sent: nobody on the team decided in time, so the request has lapsed.",
  changed: "Nothing was sent: this changed while it waited for the team, so it needs a new approval.",
  spent: "This request to the team is no longer open. Nothing new was sent.",
};

/** Carries out the team's decision on a request, and tells the visitor. Whatever else is waited for goes on waiting. */
export async function takeDecision(turn: OpenTurn, team: TeamDecision): Promise<void> {
  const { history, waiting, phrases, log } = turn;
  const { request, decision } = team;
  if (!history.some((entry) => isCallOf(entry, request.tool, request.arguments) && entry.team?.id === request.id))
    throw new InvalidTurnError("team.request", "this history has no such request. Give the teamRequest unchanged.");
  const note = (reason: string): void => log.note({ by: "code", action: "answer", tool: request.tool, reason });
  if (!waiting.team?.some(({ id }) => id === request.id)) return note("The request has already been decided.");

  note(decision === "lapsed" ? "The request lapsed." : `The team ${decision} the request.`);
  if (decision === "approved") await sendApproved(turn, team);
  else {
    await approvalsOf(turn).cancel?.(decisionId(request.id));
    endUnsent(turn, team, "needs_team", ENDINGS[decision]);
    // This may come days later, to a visitor whose proof has expired. So it has values only to tell two requests apart.
    const isOnly = waiting.team.every(({ id, tool }) => id === request.id || tool !== request.tool);
    const named = isOnly ? { ...request, arguments: {} } : request;
    tell(turn, { ...team, request: named }, decision === "declined" ? phrases.teamDeclined : phrases.teamLapsed);
  }
  // An "ok" to this message would count as the yes to an open approval, so that is what the message ends with.
  if (waiting.for === "approval" && !hasLapsed(turn, waiting.approval))
    log.output.say(phrases.stillOpen(requestName(turn, waiting.approval)));
}

async function sendApproved(turn: OpenTurn, team: TeamDecision): Promise<void> {
  const { setup, history, context, phrases, log } = turn;
  const { request } = team;
  const { id: decides, arguments: args, terms } = request;
  const tool = setup.tools.get(request.tool);
  const isSameVisitor = !isAnotherVisitor(history, decides, context.visitor);
  if (tool?.revision !== request.revision || !isSameVisitor) {
    await approvalsOf(turn).cancel?.(decisionId(decides));
    endUnsent(turn, team, "terms_changed", ENDINGS.changed);
    tell(turn, { request }, phrases.aboutRequest);
    log.output.say(phrases.changed(actionName(turn, request.tool)));
    return askAgain(turn, isSameVisitor ? tool : undefined, request);
  }

  const claim = { id: decisionId(decides), key: decisionKey(history, request) };
  const approved = { digest: terms.digest, teamRules: terms.teamRules.map(({ index }) => index) };
  const made = await claimAndCall(turn, { id: randomUUID(), tool, arguments: args }, claim, approved);
  if (!made) {
    endUnsent(turn, team, "needs_team", ENDINGS.spent);
    tell(turn, { request }, phrases.aboutRequest);
    return log.output.say(phrases.notOpen);
  }
  // A note to an approval may say "your money is on its way", so it goes only with a call that went through.
  if (made.result.ok) tell(turn, team, phrases.teamApproved);
  else tell(turn, { request }, phrases.aboutRequest);
  reportRound(turn, [{ ...made, decides }]);
  describeCalls(turn, [made]);
  if (log.endedAs("terms_changed")) await askAgain(turn, tool, request);
  else if (mayAsk(turn)) offerPersonForRule(turn);
}

/** Says which request this is about, and what the member wrote. */
function tell(
  turn: OpenTurn,
  { request, note = "" }: Omit<TeamDecision, "decision">,
  opening: (request: string) => string,
): void {
  const { phrases, log } = turn;
  log.output.say(opening(requestName(turn, request)));
  if (inline(note)) log.output.say(phrases.teamNote(inline(note.toWellFormed())));
}

function endUnsent({ log }: OpenTurn, { request }: TeamDecision, code: FailureCode, content: string): void {
  const call = { id: randomUUID(), tool: request.tool, arguments: request.arguments };
  log.addEntry({ role: "tool", content, call, code, decides: request.id });
}

async function askAgain(turn: OpenTurn, tool: ToolProfile | undefined, request: TeamRequest): Promise<void> {
  const { setup, context, phrases, log } = turn;
  const prepared = tool && setup.toolbox.prepare(tool.name, request.arguments, context);
  if (!tool || !prepared?.ok || !mayAsk(turn)) return log.output.say(phrases.askAgain);
  await requestApproval(turn, { tool, arguments: prepared.arguments });
  offerPersonForRule(turn);
}

/** Whether a new question would take the place of no other. */
function mayAsk(turn: OpenTurn): boolean {
  const { waiting } = turn;
  if (waiting.for === "approval") return hasLapsed(turn, waiting.approval) && !waiting.after;
  return waiting.for === "nothing" && !waiting.unanswered;
}
