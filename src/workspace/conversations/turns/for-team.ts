import { languageIn } from "../../../assistant/history/read.js";
import { displayNameOf } from "../../../assistant/wording/tool-texts.js";
import type { TeamRequest } from "../../../protocol/team-request.js";
import type { ToolDefinition } from "../../../tool/definition.js";
import { findToolRow } from "../../tools/stored-tool.js";
import type { Change } from "../change.js";
import { briefOutcome, closeRow, closingEntries, type Ending, endingOf, TOOL_CHANGED } from "../team-requests/end.js";
import { openRequest } from "../team-requests/open.js";
import { findRow, type RequestRow, requestOf, withChangedTool } from "../team-requests/stored-request.js";
import { waitingOf } from "../waiting.js";
import type { Attempt, Outcome } from "./attempt.js";

const GAVE_UP: Ending = { outcome: "failed", problem: "The server could not carry it out. Its log has the cause." };

/** At a turn's commit: stores the request that it made for the team, or ends the one that it carried out. */
export async function settleWithTeam(change: Change, attempt: Attempt, outcome: Outcome): Promise<Outcome> {
  const { decided } = attempt;
  const asked = outcome.teamRequest ? await putToTeam(change, attempt, outcome, outcome.teamRequest) : outcome;
  // A job's request ends with the job.
  if (!decided || outcome.calls.some(({ result }) => result.ok && result.pending)) return asked;
  const told = outcome.teamRequest ? asked : await endDecided(change, attempt, outcome, decided);
  return { ...told, reply: { ...told.reply, team_request: decided.request_id } };
}

async function putToTeam(change: Change, attempt: Attempt, outcome: Outcome, request: TeamRequest): Promise<Outcome> {
  const { tx, conversation } = change;
  const { input, context, tools, decided } = attempt;
  const { language, time_zone, screen, url, page } = input;
  const { profile, definition } = tools?.stored.get(request.tool) ?? {};
  const spoken = language ?? languageIn(outcome.entries) ?? conversation.language ?? undefined;
  const team_request = await openRequest(change, {
    request: asWritten(request, profile?.revision === request.revision ? definition : undefined),
    toolId: (await findToolRow(tx, conversation.workspace_id, request.tool))?.id ?? null,
    title: profile?.displayName ?? request.tool,
    action: profile ? displayNameOf(profile, spoken) : request.tool,
    visitor: context.visitor,
    setting: { language, time_zone, screen, url, page, user_token: context.userToken },
    replaces: decided,
  });
  return { ...outcome, reply: { ...outcome.reply, team_request } };
}

/** The team reads details and messages as the owner wrote them, and not in the visitor's language. */
function asWritten(request: TeamRequest, definition?: ToolDefinition): TeamRequest {
  const { teamDetails: details = [], ...terms } = request.terms;
  const teamRules = terms.teamRules.map((rule) => ({
    ...rule,
    message: definition?.rules?.[rule.index]?.message ?? rule.message,
  }));
  return { ...request, terms: { ...terms, details, teamRules } };
}

async function endDecided(change: Change, attempt: Attempt, outcome: Outcome, row: RequestRow): Promise<Outcome> {
  const { calls, reply, failed } = outcome;
  const call = calls.at(-1);
  // A restore has given an outcome already to an approval that it cut off.
  const untried = row.outcome ? undefined : failed ? GAVE_UP : TOOL_CHANGED;
  const ending = row.status !== "approved" ? undefined : call ? endingOf(call) : untried;
  await closeRow(change, row, ending);
  const isWorded = reply.confirmation ? await canAskAgain(change, attempt) : reply.text && !failed && (call || !ending);
  if (isWorded) return outcome;
  return reworded(attempt, outcome, requestOf(row), await briefOutcome(change, { ...row, ...ending }));
}

/** A new approval must reach somebody who can answer it, and must not catch a yes that was meant for something else. */
async function canAskAgain(change: Change, { queued }: Attempt): Promise<boolean> {
  const { tx, conversation } = change;
  if (conversation.status !== "open" || waitingOf(change).for !== "nothing") return false;
  const others = tx.selectFrom("queued_turns").select("id").where("conversation_id", "=", conversation.id);
  return !(await others.where("id", "!=", queued.id).executeTakeFirst());
}

/** Puts the server's own words in place of the assistant's, and closes the request in the history. */
function reworded({ draft }: Attempt, outcome: Outcome, request: TeamRequest, text: string): Outcome {
  draft.replaceText(text);
  const kept = outcome.entries.filter(({ role }) => role === "user" || role === "tool");
  return { ...outcome, reply: { text }, entries: [...kept, ...closingEntries(request, text)] };
}

/** Whether the team's approval still stands, for the very tool that the team saw. */
export async function isStillApproved({ tx }: Change, { id }: RequestRow): Promise<boolean> {
  const row = await findRow(tx, id);
  if (!row?.open || row.status !== "approved" || row.outcome !== null) return false;
  return (await withChangedTool(tx, [row])).size === 0;
}
