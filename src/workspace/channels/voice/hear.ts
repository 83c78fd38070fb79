import { randomUUID } from "node:crypto";
import { pickedIn } from "../../../assistant/choices.js";
import { plainAnswer, readAnswer } from "../../../assistant/phrases/plain-answer.js";
import { withAddress, withDigits } from "../../../channels/voice/dictation.js";
import { voicePhrases } from "../../../channels/voice/phrases.js";
import { contactKind } from "../../../extract/contacts.js";
import type { History } from "../../../protocol/history.js";
import type { Change } from "../../conversations/change.js";
import { readLatestHistory } from "../../conversations/history.js";
import { checkMessage, receiveMessage } from "../../conversations/receive.js";
import { type Arrival, type Thread, threadId } from "../../conversations/thread.js";
import { wouldHelp } from "../../conversations/verification/code.js";
import { addressIn, wantsPerson } from "../../conversations/verification/read-answer.js";
import { waitingOf } from "../../conversations/waiting.js";
import { MINUTE_MS, spend } from "../../limits.js";
import type { Services } from "../../services.js";

/** A dictated email address. It is not used until the caller has heard it read back and said yes. */
export interface ReadBack {
  id: string;
  address: string;
  /** The caller's words around it too. They become a message with that yes. */
  text: string;
}

export interface Utterance {
  text: string;
  language: string;
  /** The id of the approval or read-back that had been played to its end when the caller began. */
  heard: string | undefined;
  /** The address that these words may answer for. */
  readBack?: ReadBack;
}

export interface Heard {
  conversationId: string;
  /** What the call says at once. After an early yes to an approval, the turn reads that request out again. */
  line?: "listenAgain" | "spellAddress";
  /** The address to read back now. */
  readBack?: ReadBack;
}

/** The message that the words make, if any, and what the call says of them. */
type Outcome = Omit<Heard, "conversationId"> & { text?: string };

/** Puts a caller's words into their conversation. */
export async function hear(services: Services, arrival: Arrival, utterance: Utterance): Promise<Heard> {
  const { store, settings } = services;
  const { language, heard = null } = utterance;
  const limit = settings.limits.visitor_messages_per_minute;
  await spend(store, { key: `call:${threadId(store, arrival)}`, limit, windowMs: MINUTE_MS }, "messages");
  checkMessage(services, utterance);
  const written = { ...utterance, text: withDigits(utterance.text, language) };
  let outcome: Outcome = {};
  const { conversationId } = await receiveMessage(services, arrival, async (change, thread) => {
    const { approval_id } = change.conversation;
    const isEarlyYes = approval_id !== null && approval_id !== heard && saysYes(written);
    const history = await readLatestHistory(change);
    // A label is taken as it is written, with its "1,250" or its address. An open read-back comes first.
    const picked = utterance.readBack ? undefined : pickedIn(history, utterance.text);
    if (picked) outcome = { text: utterance.text };
    else if (asksForAddress(change, thread, history, language)) outcome = checkAddress(written);
    else outcome = { text: written.text, line: isEarlyYes ? "listenAgain" : undefined };
    return outcome.text ? { text: outcome.text, language, inReplyTo: heard } : undefined;
  });
  return { conversationId, line: outcome.line, readBack: outcome.readBack };
}

/** For a code, as a value that a tool needs, or in a model's own words. */
function asksForAddress(change: Change, thread: Thread | undefined, history: History, language: string): boolean {
  const waiting = waitingOf(change);
  if (waiting.for === "answer") return waiting.question.missing.some((name) => contactKind(name) === "email");
  if (thread?.step && wouldHelp(change)) return true;
  const last = history.at(-1);
  const mentionsEmail = new RegExp(voicePhrases(language).email, "iu");
  return waiting.for !== "approval" && last?.role === "assistant" && mentionsEmail.test(last.content);
}

function saysYes({ text, language }: Utterance): boolean {
  const answer = readAnswer(text, language);
  return answer === "yes" || answer === "yes_and";
}

/** While an address is asked for: holds one back to be read out, and lets it through with the caller's yes. */
function checkAddress(utterance: Utterance): Outcome {
  const { text, language, heard, readBack } = utterance;
  const written = withAddress(text, language, (word) => plainAnswer(word, language) !== undefined);
  if (wantsPerson(text)) return { text: written };
  const address = addressIn(written, "voice");
  if (address) return { readBack: { id: randomUUID(), address, text: written } };
  if (!readBack) return { text };

  if (saysYes(utterance)) {
    if (heard !== readBack.id) return { line: "listenAgain", readBack };
    return { text: plainAnswer(text, language) ? readBack.text : `${readBack.text} ${text}` };
  }
  if (readAnswer(text, language) === "repeat") return { readBack };
  const isNo = [text, ...text.split(/[ ,.]/, 1)].some((words) => plainAnswer(words, language) === "no");
  return isNo ? { line: "spellAddress" } : { text };
}
