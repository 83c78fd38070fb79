import type { Message } from "../../../protocol/api/messages.js";
import type { Database } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import { type Change, changeConversation } from "../../conversations/change.js";
import { readMessages } from "../../conversations/messages.js";
import type { Services } from "../../services.js";
import { type Send, updateSend } from "../outbound/sends.js";

export const UNSPOKEN_TASK = "voice-unspoken";

/** Long enough for a call to move to another server. */
const WAIT_MS = 20_000;

/** A message waits for whichever server has the call. That nobody takes it is how the call's end is known. */
export async function oweToCaller({ services, tx, conversation }: Change, message: Message): Promise<void> {
  const { id: conversation_id, channel, origin } = conversation;
  if (channel !== "voice" || origin !== "channel" || message.role === "user") return;
  const { scheduler, now } = services.store;
  const which = { conversation_id, seq: message.seq, message_id: message.id, approval_id: message.confirmation?.id };
  const waiting = { parts_sent: 0, attempts: 0, due_at: now() + WAIT_MS, updated_at: now() };
  await tx
    .insertInto("sends")
    .values({ id: newId("snd", now()), status: "queued", ...which, ...waiting })
    .execute();
  await scheduler.wake(tx, UNSPOKEN_TASK, conversation_id);
}

export function owedIn(db: Database, id: string): Promise<Send[]> {
  const sends = db.selectFrom("sends").selectAll().where("conversation_id", "=", id);
  return sends.where("status", "=", "queued").orderBy("seq").execute();
}

/** The messages up to `seq` that nobody has spoken yet. They count as sent from here on. */
export async function takeOwed(change: Change, seq: number): Promise<Message[]> {
  const { tx, conversation } = change;
  const messages: Message[] = [];
  for (const send of conversation.status === "closed" ? [] : await owedIn(tx, conversation.id)) {
    if (send.seq > seq) break;
    await updateSend(change, send, { status: "sent" });
    messages.push(...(await readMessages(tx, conversation.id, send.seq - 1, 1)).data);
  }
  return messages;
}

export async function failUnspoken(services: Services, id: string): Promise<number | undefined> {
  const { db, now } = services.store;
  const [oldest] = await owedIn(db, id);
  if (!oldest || oldest.due_at > now()) return oldest?.due_at;
  await changeConversation(services, id, async (change) => {
    const [send] = await owedIn(change.tx, id);
    if (send?.id === oldest.id)
      await updateSend(change, send, { status: "failed", error: "The call had ended, so this was not spoken." });
  });
  return now();
}
