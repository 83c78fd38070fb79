import { HANDOFF_WAIT_MS } from "../../assistant/options.js";
import type { Services } from "../services.js";
import { readWorkspace } from "../settings/workspace.js";
import { mailTeam } from "../team/mail-team.js";
import { queueEvent } from "../webhooks/queue-event.js";
import { type Change, changeConversation } from "./change.js";
import { findConversation, isRehearsal } from "./conversation.js";
import { agentOrDefault } from "./turns/assistant.js";
import { endOfQueue, queueTurn, type TurnInput } from "./turns/queue.js";

export const WAIT_TASK = "handoff-wait";
export const HANDOFF_MAIL_TASK = "handoff-mail";

const LOOK_AGAIN_MS = 30_000;

/** Starts the wait and tells the team, if this change has left the visitor waiting for a person. */
export async function announceHandoff({ services, tx, conversation, before }: Change): Promise<void> {
  if (conversation.status !== "waiting" || conversation.waiting_since === before.waiting_since) return;
  const { id, workspace_id, channel, agent_id } = conversation;
  const { scheduler } = services.store;
  await scheduler.wake(tx, WAIT_TASK, id);
  if (isRehearsal(conversation)) return;
  const event = { name: "handoff.requested", data: { channel, agent_id }, conversationId: id };
  await queueEvent(services, tx, workspace_id, event);
  if (services.settings.smtpUrl) await scheduler.wake(tx, HANDOFF_MAIL_TASK, id);
}

/** When the wait is over and nobody came, gives the assistant a turn in which to say so. */
export async function watchWait(services: Services, id: string): Promise<number | undefined> {
  const { db, now } = services.store;
  const conversation = await findConversation(db, id);
  if (conversation?.status !== "waiting") return undefined;
  const workspace = await readWorkspace(db, conversation.workspace_id);
  const { handoff } = (await agentOrDefault(services, workspace, conversation.agent_id)).options;
  const end = (conversation.waiting_since ?? 0) + (handoff === false ? 0 : (handoff?.waitMs ?? HANDOFF_WAIT_MS));
  if (end > now()) return end;
  await changeConversation(services, id, async (change) => {
    const isDue = change.conversation.status === "waiting" && !(await endOfQueue(change.tx, id, "asc"));
    if (isDue) await resumeAfterPerson(change);
  });
  return now() + LOOK_AGAIN_MS;
}

/** Queues the turn that answers what the visitor wrote while the assistant was silent, from where they last wrote. */
export async function resumeAfterPerson(change: Change): Promise<void> {
  const turns = change.tx.selectFrom("turns").select("input").where("conversation_id", "=", change.conversation.id);
  const last = await turns.where("input", "is not", null).orderBy("id", "desc").limit(1).executeTakeFirst();
  const { language, time_zone, screen, url, page }: TurnInput = JSON.parse(last?.input ?? "{}");
  await queueTurn(change, { resume: true, language, time_zone, screen, url, page }, { isFirst: true });
}

/** It holds nothing that the visitor wrote, since a mail cannot be erased. */
export async function mailHandoff(services: Services, id: string): Promise<number | undefined> {
  const conversation = await findConversation(services.store.db, id);
  if (conversation?.status !== "waiting") return undefined;
  const text = `A visitor on the ${conversation.channel} channel asked for a person. It is conversation ${id} in the inbox.`;
  return mailTeam(services, conversation.workspace_id, "conversation:write", {
    subject: "A visitor is waiting for a person",
    text,
  });
}
