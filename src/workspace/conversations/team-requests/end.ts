import type { Message } from "../../../api/messages.js";
import type { RequestOutcome, RequestStatus } from "../../../api/team-requests.js";
import type { TurnCall } from "../../../assistant/assistant-interface.js";
import { inline } from "../../../assistant/wording/inline.js";
import { isInDoubt } from "../../../assistant/wording/result.js";
import type { History, ToolEntry } from "../../../protocol/history.js";
import type { FailureCode } from "../../../protocol/result.js";
import type { TeamRequest } from "../../../protocol/team-request.js";
import type { Change } from "../change.js";
import { type Conversation, isInWidget, visitorOf } from "../conversation.js";
import { phrasesIn } from "../language.js";
import { type PhraseName, phrase } from "../phrases.js";
import { announceEnd } from "./announce.js";
import { CLOSED, countOpenRows, lockRequests, REQUEST_TASK, type RequestRow, updateRequest } from "./stored-request.js";

export const OUTCOME_MAIL_TASK = "team-outcome-mail";

/** What came of an approval, as the team sees it. */
export interface Ending {
  outcome: RequestOutcome;
  problem?: string;
  write_key?: string;
}

export const TOOL_CHANGED: Ending = {
  outcome: "changed",
  problem: "The tool or the record has changed since the visitor said yes.",
};

const OUTCOMES: Partial<Record<FailureCode, RequestOutcome>> = {
  refused_by_rule: "refused",
  other_identity: "refused",
  terms_changed: "changed",
  needs_team: "changed",
  unknown_tool: "changed",
  unavailable: "changed",
};

/** A job that is still running counts as unknown. */
export function endingOf({ key: write_key, result }: TurnCall): Ending {
  if (result.ok && result.pending) return { outcome: "unknown", problem: "Its job did not finish in time.", write_key };
  if (result.ok) return { outcome: "sent", write_key };
  const outcome = isInDoubt(result) ? "unknown" : (OUTCOMES[result.code] ?? "failed");
  return { outcome, problem: result.detail, write_key };
}

/** This row's conversation has been told. `ending` goes to all rows, whose tasks then tell the other conversations. */
export async function closeRow(change: Change, row: RequestRow, ending?: Ending): Promise<void> {
  const { services, tx, conversation } = change;
  const { store } = services;
  await lockRequests(store, tx, row.workspace_id);
  await tx.updateTable("team_requests").set(CLOSED).where("id", "=", row.id).execute();
  if (ending) await updateRequest(store, tx, row.request_id, { ...ending, problem: storable(ending.problem) });
  else await store.scheduler.wake(tx, REQUEST_TASK, row.id);
  if (row.leads) await announceEnd(change, { ...row, outcome: ending?.outcome ?? row.outcome });
  if ((ending ?? row).outcome === "unknown") conversation.flag = "outcome_unknown";
  if (isOutOfReach(change)) conversation.flag ??= "delivery_failed";
  if (services.settings.smtpUrl && mailAddressOf(conversation))
    await store.scheduler.wake(tx, OUTCOME_MAIL_TASK, row.id);
  await countOpenRows(change);
}

/** The email address that a widget's visitor has proven. */
export function mailAddressOf(conversation: Conversation): string | undefined {
  const visitor = visitorOf(conversation);
  return isInWidget(conversation) && visitor?.verified ? visitor.email : undefined;
}

/** A problem can quote the API, and PostgreSQL stores no NUL. */
function storable(text: string | undefined): string | null {
  return text?.toWellFormed().replaceAll("\0", "") ?? null;
}

/** The widget shows a closed conversation only to somebody who proves its identity again. */
function isOutOfReach({ conversation }: Change): boolean {
  return isInWidget(conversation) && conversation.status === "closed" && !visitorOf(conversation)?.verified;
}

const BRIEF: Partial<Record<RequestOutcome | RequestStatus, PhraseName>> = {
  declined: "teamDeclined",
  lapsed: "teamLapsed",
  sent: "teamDone",
  unknown: "teamUnknown",
  changed: "teamChanged",
};

/** How a request ended, with nothing of the visitor's records. The member's note goes only with what they decided. */
export async function briefOutcome(
  change: Change,
  { status, outcome, note, action }: Pick<RequestRow, "status" | "outcome" | "note" | "action">,
): Promise<string> {
  const line = await phrase(change, BRIEF[outcome ?? status] ?? "teamNotDone", action);
  const { teamNote } = await phrasesIn(change.tx, change.conversation);
  return note && (outcome === "sent" || status === "declined") ? `${line}\n\n${teamNote(inline(note))}` : line;
}

/** Ends a request in a history where the assistant did not. */
export function closingEntry({ id, tool }: TeamRequest): ToolEntry {
  return { role: "tool", content: `The earlier request for ${tool} is no longer with the team.`, decides: id };
}

export function closingEntries(request: TeamRequest, text: string): History {
  return [closingEntry(request), { role: "assistant", content: text, unprompted: true }];
}

/** What marks a message as the outcome of a request. */
export function markOf({ request_id, member_id }: RequestRow): Pick<Message, "team_request" | "member_id"> {
  return { team_request: request_id, ...(member_id && { member_id }) };
}
