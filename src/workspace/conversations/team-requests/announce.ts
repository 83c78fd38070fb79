import type { Services } from "../../services.js";
import { mailTeam } from "../../team/mail-team.js";
import { queueEvent } from "../../webhooks/queue-event.js";
import type { Change } from "../change.js";
import { isRehearsal } from "../conversation.js";
import { type RequestRow, requestOf, rowsOf } from "./stored-request.js";

export const REQUEST_MAIL_TASK = "team-request-mail";

/** Tells the team of a new request, as of a visitor who asks for a person. */
export async function announceRequest(
  { services, tx, conversation }: Change,
  row: Pick<RequestRow, "request_id" | "request" | "lapses_at">,
): Promise<void> {
  if (isRehearsal(conversation)) return;
  const { id: conversationId, workspace_id, channel, agent_id } = conversation;
  const lapses_at = new Date(row.lapses_at).toISOString();
  const data = { id: row.request_id, tool: requestOf(row).tool, channel, agent_id, lapses_at };
  await queueEvent(services, tx, workspace_id, { name: "team_request.opened", data, conversationId });
  if (services.settings.smtpUrl) await services.store.scheduler.wake(tx, REQUEST_MAIL_TASK, row.request_id);
}

export async function announceEnd({ services, tx, conversation }: Change, row: RequestRow): Promise<void> {
  if (isRehearsal(conversation)) return;
  const { request_id: id, status, outcome } = row;
  const data = { id, tool: requestOf(row).tool, status, outcome };
  await queueEvent(services, tx, row.workspace_id, {
    name: "team_request.ended",
    data,
    conversationId: conversation.id,
  });
}

/** It holds no argument and no detail, since a mail cannot be erased. */
export async function mailRequest(services: Services, requestId: string): Promise<number | undefined> {
  const [lead] = await rowsOf(services.store.db, requestId);
  if (lead?.status !== "waiting") return undefined;
  const until = new Date(lead.lapses_at).toUTCString();
  return mailTeam(services, lead.workspace_id, "conversation:write", {
    subject: "A request is waiting for your approval",
    text: `A visitor asked for "${lead.title}". Approve or decline it by ${until}.`,
    page: `/inbox/${lead.conversation_id}`,
  });
}
