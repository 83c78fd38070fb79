import type { InboundMessage } from "../../../channels/events.js";
import { countUse } from "../../../store/rate-limit.js";
import type { Change } from "../../conversations/change.js";
import { findRepeated, postMessage } from "../../conversations/messages.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import { MINUTE_MS } from "../../limits.js";
import type { Services } from "../../services.js";
import { inThread } from "../../verification/admit.js";
import { IDLE_MS } from "../../verification/code.js";
import { withoutCodes } from "../../verification/read-answer.js";
import { receiveFromChannel } from "../../verification/receive.js";
import { updateThread } from "../../verification/thread.js";
import { adapterFor } from "../adapters.js";
import { keepFiles } from "../attachments.js";
import { findSentPart } from "../outbound/sent-parts.js";
import { notice } from "./notices.js";
import { arrivalOf, keepRoute } from "./peer.js";
import type { EventRow } from "./store-events.js";

/** Puts a visitor's message into their conversation. Its words get a turn, and all else is kept for the inbox. */
export async function takeMessage(
  services: Services,
  row: EventRow,
  message: InboundMessage,
  isFollowed: boolean,
): Promise<number | undefined> {
  const { store, settings } = services;
  const { limits } = settings;
  const { gatherMs = 0 } = await adapterFor(services, row.kind);
  const { peer, confirm } = message;
  const text = message.text?.trim() ?? "";
  const isSilent = message.silent || row.voided === 1;
  const isTooLong = [...text].length > limits.message_characters;
  const getsTurn = !isSilent && (confirm !== undefined || (text !== "" && !isTooLong));
  // A photo is often followed by the question about it, and then that is all there is to answer.
  const mayBeLast = !getsTurn && !isSilent && !isFollowed;
  if (mayBeLast && row.received_at + gatherMs > store.now()) return row.received_at + gatherMs;

  const allowance = { key: `channel:${row.lane}`, limit: limits.visitor_messages_per_minute, windowMs: MINUTE_MS };
  const waitMs = await countUse(store.db, allowance, store.now());
  if (waitMs > 0) return store.now() + waitMs;

  const arrival = arrivalOf(row, peer);
  const inReplyTo = await inThread(services, arrival, {}, async (change, thread) => {
    // So that the conversation which is given the route cannot lapse before it is given the message.
    if (thread.proven_until) await updateThread(change, thread, { proven_until: store.now() + IDLE_MS });
    await keepRoute(change, peer, message.silent ? undefined : row.received_at);
    const isNew = await keepUnread(change, row, message, getsTurn ? "" : text);
    if (isNew && mayBeLast && (await isLeftWaiting(change))) await notice(change, isTooLong ? "tooLong" : "onlyText");
    return approvalInView(change, row, message);
  });
  if (getsTurn)
    await receiveFromChannel(services, arrival, {
      id: row.id,
      ...(confirm ? { confirm } : { text, inReplyTo, gatherMs }),
    });
  return undefined;
}

/** Stores what the assistant will not read. Says whether there was any that is not stored already. */
async function keepUnread(change: Change, row: EventRow, message: InboundMessage, text: string): Promise<boolean> {
  const { attachments = [] } = message;
  const id = `${row.id}_kept`;
  const lines = [withoutCodes(text), ...attachments.map(({ name }) => `[${name}]`)].filter(Boolean);
  if (lines.length === 0 || (await findRepeated(change, { id, role: "user" }))) return false;
  await postMessage(change, { id, role: "user", text: lines.join("\n") });
  await keepFiles(change, id, attachments);
  if (row.voided) change.conversation.flag ??= "turn_failed";
  return true;
}

async function isLeftWaiting({ tx, conversation }: Change): Promise<boolean> {
  return conversation.status === "open" && !(await endOfQueue(tx, conversation.id, "asc"));
}

/** The request that a yes in this message would approve: one that had reached the visitor, and that they mean. */
async function approvalInView(change: Change, row: EventRow, { quotes }: InboundMessage): Promise<string | null> {
  const { services, tx, conversation } = change;
  if (conversation.approval_id === null || quotes === null) return null;
  const asked = await tx
    .selectFrom("sends")
    .select("id")
    .where((column) => column.and({ conversation_id: conversation.id, approval_id: conversation.approval_id }))
    .where("status", "not in", ["queued", "failed"])
    .where("shown_at", "<=", row.received_at)
    .executeTakeFirst();
  const meant = quotes === undefined ? asked?.id : (await findSentPart(services.store, tx, row, quotes))?.send_id;
  return asked && asked.id === meant ? conversation.approval_id : null;
}
