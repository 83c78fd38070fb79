import type { InboundMessage } from "../../../channels/events.js";
import { countUse } from "../../../store/rate-limit.js";
import type { Change } from "../../conversations/change.js";
import { postMessage } from "../../conversations/messages.js";
import { receiveMessage } from "../../conversations/receive.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import { withoutCodes } from "../../conversations/verification/read-answer.js";
import { MINUTE_MS } from "../../limits.js";
import type { Services } from "../../services.js";
import { adapterFor } from "../adapters.js";
import { keepFiles } from "../attachments.js";
import { arrivalOf, findPeer, keepRoute } from "../peer.js";
import { approvalInView } from "./approval-in-view.js";
import { notice } from "./notices.js";
import { olderChoiceIn } from "./older-choice.js";
import { type EventRow, markHandled } from "./store-events.js";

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

  await receiveMessage(services, arrivalOf(row, peer), async (change, thread) => {
    if (!(await markHandled(change.tx, row))) return undefined;
    const written_at = Math.max(message.at ?? 0, (await findPeer(change))?.written_at ?? 0) || null;
    await keepRoute(change, peer, message.silent ? undefined : { heard_at: row.received_at, written_at });
    // Once a code has been mailed, any six digits may be it.
    await keepUnread(change, row, message, getsTurn ? "" : withoutCodes(text, () => !!thread?.code));
    if (getsTurn && confirm) return { id: row.id, confirm };
    if (getsTurn) {
      const said = (await olderChoiceIn(change, row, message)) ?? text;
      return { id: row.id, text: said, gatherMs, inReplyTo: await approvalInView(change, row, message) };
    }
    if (mayBeLast && (await isLeftWaiting(change))) await notice(change, isTooLong ? "tooLong" : "onlyText");
    return undefined;
  });
  return undefined;
}

/** Stores what the assistant will not read. */
async function keepUnread(change: Change, row: EventRow, message: InboundMessage, text: string): Promise<void> {
  const { attachments = [] } = message;
  const lines = [text, ...attachments.map(({ name }) => `[${name}]`)].filter(Boolean);
  if (lines.length === 0) return;
  const { id } = await postMessage(change, { role: "user", text: lines.join("\n") });
  await keepFiles(change, id, attachments);
  if (message.isContactForm) change.conversation.flag ??= "contact_form";
  if (row.voided) change.conversation.flag ??= "turn_failed";
}

async function isLeftWaiting({ tx, conversation }: Change): Promise<boolean> {
  return conversation.status === "open" && !(await endOfQueue(tx, conversation.id, "asc"));
}
