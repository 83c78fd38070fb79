import type { Message } from "../../../api/messages.js";
import type { Change } from "../../conversations/change.js";
import { readMessages } from "../../conversations/messages.js";
import { updateSend } from "../outbound/sends.js";

/** The messages up to `seq` that no server has spoken yet. They count as sent from here on. */
export async function takeOwed(change: Change, seq: number): Promise<Message[]> {
  const { tx, conversation } = change;
  if (conversation.status === "closed") return [];
  const sends = tx.selectFrom("sends").selectAll().where("conversation_id", "=", conversation.id);
  const messages: Message[] = [];
  for (const send of await sends.where("status", "=", "queued").orderBy("seq").execute()) {
    if (send.seq > seq) break;
    await updateSend(change, send, { status: "sent" });
    messages.push(...(await readMessages(tx, conversation.id, send.seq - 1, 1)).data);
  }
  return messages;
}
