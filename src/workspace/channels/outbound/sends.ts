import type { Selectable } from "kysely";
import type { SendView } from "../../../api/channels.js";
import type { Page } from "../../../api/common.js";
import type { Message } from "../../../api/messages.js";
import type { Database } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Tables } from "../../../store/tables/index.js";
import { announce, type Change } from "../../conversations/change.js";
import { toPage } from "../../page.js";
import { notFound, Problem } from "../../problem.js";
import { adapterFor, isChannelKind } from "../adapters.js";

export const SEND_TASK = "channel-send";

export type Send = Selectable<Tables["sends"]>;

/** Runs in the transaction that stores a message, so that none is stored and then not sent. */
export async function queueSend({ services, tx, conversation }: Change, message: Message): Promise<void> {
  const { scheduler, now } = services.store;
  const { id: conversation_id, origin, channel } = conversation;
  // A reply that no member of ours wrote came from the vendor's app, and has reached the visitor already.
  const isOwed = message.role === "assistant" || message.member_id !== undefined;
  if (message.cancels && conversation.status === "closed") return;
  if (!isOwed || origin !== "channel" || !isChannelKind(channel)) return;
  const { liveWaitMs = 0 } = await adapterFor(services, channel);
  await tx
    .insertInto("sends")
    .values({
      id: newId("snd", now()),
      conversation_id,
      seq: message.seq,
      message_id: message.id,
      approval_id: message.confirmation?.id,
      status: "queued",
      parts_sent: 0,
      attempts: 0,
      due_at: now() + liveWaitMs,
      updated_at: now(),
    })
    .execute();
  await scheduler.wake(tx, SEND_TASK, conversation_id);
}

/** A send changes only while its conversation is held. One that ends badly flags it. */
export async function updateSend(change: Change, send: Send, changes: Partial<Send>): Promise<void> {
  const { services, tx, conversation } = change;
  const updated = { ...changes, updated_at: services.store.now() };
  Object.assign(send, updated);
  await tx.updateTable("sends").set(updated).where("id", "=", send.id).execute();
  if (changes.status === "failed") conversation.flag ??= "delivery_failed";
  if (changes.status === "outcome_unknown") conversation.flag = "outcome_unknown";
  if (changes.status !== "sending") await announce(services.store, tx, conversation);
}

/** For one that is known not to have arrived. */
export async function retrySend(change: Change, id: string): Promise<SendView> {
  const { services, tx, conversation } = change;
  const { scheduler, now } = services.store;
  const sends = tx.selectFrom("sends").selectAll().where("conversation_id", "=", conversation.id);
  const send = await sends.where("id", "=", id).executeTakeFirst();
  if (!send) throw notFound("send");
  if (send.status !== "failed")
    throw new Problem(409, "not_failed", "Only a message that is known not to have arrived can be sent again.");
  await updateSend(change, send, { status: "queued", attempts: 0, error: null, due_at: now() });
  await scheduler.wake(tx, SEND_TASK, conversation.id);
  return showSend(send);
}

export async function listSends(db: Database, id: string, after: number, limit: number): Promise<Page<SendView>> {
  const sends = db.selectFrom("sends").selectAll().where("conversation_id", "=", id).where("seq", ">", after);
  const rows = await sends
    .orderBy("seq")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, ({ seq }) => String(seq), showSend);
}

function showSend({ id, message_id, status, error, updated_at }: Send): SendView {
  return { id, message_id, status, error, updated_at: new Date(updated_at).toISOString() };
}
