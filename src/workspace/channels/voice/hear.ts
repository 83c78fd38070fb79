import { plainAnswer } from "../../../assistant/phrases/plain-answer.js";
import { withAddress, withDigits } from "../../../channels/voice/dictation.js";
import { voicePhrases } from "../../../channels/voice/phrases.js";
import type { Change } from "../../conversations/change.js";
import { postMessage, readMessages } from "../../conversations/messages.js";
import { checkMessage, receiveMessage } from "../../conversations/receive.js";
import { type Arrival, threadId } from "../../conversations/thread.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import { MINUTE_MS, spend } from "../../limits.js";
import type { Services } from "../../services.js";

export interface Utterance {
  text: string;
  language: string;
  /** The approval whose request had been played to its end when the caller began. */
  heard: string | undefined;
}

/** Puts a caller's words into their conversation, and gives its id. */
export async function hear(services: Services, arrival: Arrival, utterance: Utterance): Promise<string> {
  const { store, settings } = services;
  const { language, heard = null } = utterance;
  const limit = settings.limits.visitor_messages_per_minute;
  await spend(store, { key: `call:${threadId(store, arrival)}`, limit, windowMs: MINUTE_MS }, "messages");
  checkMessage(services, utterance);
  const numbered = withDigits(utterance.text, language);
  const { conversationId } = await receiveMessage(services, arrival, async (change, thread) => {
    if (await repeatUnheard(change, utterance)) return undefined;
    const text = thread?.step ? withAddress(numbered, language) : numbered;
    return { text, language, inReplyTo: plainAnswer(text, language) === "no" ? undefined : heard };
  });
  return conversationId;
}

/** A yes to a request that was not heard to its end would only cancel it. The request is read out again instead. */
async function repeatUnheard(change: Change, { text, language, heard }: Utterance): Promise<boolean> {
  const { tx, conversation } = change;
  const { id, approval_id } = conversation;
  if (approval_id === null || approval_id === heard || plainAnswer(text, language) !== "yes") return false;
  if (await endOfQueue(tx, id, "asc")) return false;
  const asked = await tx
    .selectFrom("sends")
    .select("seq")
    .where((column) => column.and({ conversation_id: id, approval_id }))
    .executeTakeFirst();
  const [request] = asked ? (await readMessages(tx, id, asked.seq - 1, 1)).data : [];
  if (!request) return false;
  await postMessage(change, { role: "user", text });
  await postMessage(change, { role: "assistant", text: voicePhrases(language).listenAgain });
  await postMessage(change, { role: "assistant", text: request.text, confirmation: request.confirmation });
  return true;
}
