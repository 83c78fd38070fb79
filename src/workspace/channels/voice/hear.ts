import { readAnswer } from "../../../assistant/phrases/plain-answer.js";
import { withAddress, withDigits } from "../../../channels/voice/dictation.js";
import { checkMessage, receiveMessage } from "../../conversations/receive.js";
import { type Arrival, threadId } from "../../conversations/thread.js";
import { MINUTE_MS, spend } from "../../limits.js";
import type { Services } from "../../services.js";

export interface Utterance {
  text: string;
  language: string;
  /** The approval whose request had been played to its end when the caller began. */
  heard: string | undefined;
}

export interface Heard {
  conversationId: string;
  /** It was a yes to a request that had not been heard to its end. The turn reads that request out again. */
  isEarlyYes: boolean;
}

/** Puts a caller's words into their conversation. */
export async function hear(services: Services, arrival: Arrival, utterance: Utterance): Promise<Heard> {
  const { store, settings } = services;
  const { language, heard = null } = utterance;
  const limit = settings.limits.visitor_messages_per_minute;
  await spend(store, { key: `call:${threadId(store, arrival)}`, limit, windowMs: MINUTE_MS }, "messages");
  checkMessage(services, utterance);
  const numbered = withDigits(utterance.text, language);
  let isUnheard = false;
  const { conversationId } = await receiveMessage(services, arrival, async ({ conversation }, thread) => {
    isUnheard = conversation.approval_id !== null && conversation.approval_id !== heard;
    return { text: thread?.step ? withAddress(numbered, language) : numbered, language, inReplyTo: heard };
  });
  const answer = readAnswer(numbered, language);
  return { conversationId, isEarlyYes: isUnheard && (answer === "yes" || answer === "yes_and") };
}
