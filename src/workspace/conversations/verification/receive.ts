import type { Message } from "../../../api/messages.js";
import type { Services } from "../../services.js";
import type { Change } from "../change.js";
import { findRepeated, postMessage } from "../messages.js";
import { checkMessage, type Incoming, receiveMessage } from "../receive.js";
import { inThread, type Setting } from "./admit.js";
import { awaitsCode, IDLE_MS, isCodeOf, requestCode, tryCode, wouldHelp } from "./code.js";
import { say } from "./phrases.js";
import { addressIn, codeIn, HIDDEN, HIDDEN_CODE, maskAddress, possibleCodeIn, withoutCodes } from "./read-answer.js";
import { type Arrival, type Thread, updateThread } from "./thread.js";

/** `turn_id` is there when the assistant owes an answer. */
export type Heard = Message & { conversation_id: string };

/**
 * The way in for a message on any conversational channel. It finds the sender's conversation, and takes the address and
 * the code of a verification out of the flow: those are stored masked, and reach neither the history nor a model.
 */
export async function receiveFromChannel(services: Services, arrival: Arrival, incoming: Incoming): Promise<Heard> {
  checkMessage(services, incoming);
  return inThread(services, arrival, settingOf(incoming), (change, thread) =>
    receiveInThread(change, thread, arrival, incoming),
  );
}

/** The same, for a caller who holds the thread and has more to store with the message. */
export async function receiveInThread(
  change: Change,
  thread: Thread,
  arrival: Arrival,
  incoming: Incoming,
): Promise<Heard> {
  const { services } = change;
  const { id, text } = incoming;
  if (thread.proven_until) await updateThread(change, thread, { proven_until: services.store.now() + IDLE_MS });
  const earlier = await findRepeated(change, { id, role: "user" });
  const message =
    (earlier?.text.includes(HIDDEN) && earlier) ||
    (!earlier && text && (await takeAnswer(change, thread, arrival, { id, text }, settingOf(incoming)))) ||
    (await receiveMessage(change, { ...incoming, text: text && redacted(services, thread, arrival, text) }));
  return { ...message, conversation_id: change.conversation.id };
}

function settingOf({ id, text, confirm, gatherMs, inReplyTo, ...setting }: Incoming): Setting {
  return setting;
}

/** Gives nothing for a message that is no answer to what verification has asked. */
async function takeAnswer(
  change: Change,
  thread: Thread,
  arrival: Arrival,
  { id, text }: { id?: string; text: string },
  setting: Setting,
): Promise<Message | undefined> {
  const { services, conversation } = change;
  if (thread.step === null || !wouldHelp(change)) return undefined;
  const code = thread.sealed && codeIn(text, arrival.channel);
  // Once the visitor knows that the code is dead, another number in a sentence is about something else.
  const isAnswer =
    code && (thread.step !== "address" || !/\p{L}/u.test(text) || isCodeOf(services.store, thread, code));
  // Digits that are joined to letters use a try too, or they would be free guesses. If wrong, they are something else.
  const tried = isAnswer ? code : thread.step !== "address" && thread.sealed && possibleCodeIn(text, arrival.channel);
  const isRight = tried && isCodeOf(services.store, thread, tried);
  const turn_id = tried ? await tryCode(change, thread, tried, setting) : undefined;
  if (isAnswer || isRight) {
    const message = await postMessage(change, { id, role: "user", text: HIDDEN_CODE, turn_id });
    await say(change, turn_id ? "verified" : thread.step === "address" ? "spent" : "wrong");
    return message;
  }
  // An address that is told to a member is meant for the member.
  const address = conversation.status !== "taken" && addressIn(text, arrival.channel);
  if (address) {
    const message = await postMessage(change, { id, role: "user", text: maskAddress(address) });
    await requestCode(change, thread, arrival, address);
    return message;
  }
  if (!tried && !awaitsCode(services.store, thread)) await updateThread(change, thread, { step: null, sealed: null });
  return undefined;
}

/**
 * While a code still works, all that look like it are hidden alike: to pick it out would be to confirm a guess. Only
 * digits that have just used a try, and were wrong, may stay.
 */
function redacted({ store }: Services, thread: Thread, { channel }: Arrival, text: string): string {
  if (!thread.code) return text;
  const tried = possibleCodeIn(text, channel);
  const isLive = thread.sealed !== null && awaitsCode(store, thread);
  return withoutCodes(text, (code) => isCodeOf(store, thread, code) || (isLive && code !== tried));
}
