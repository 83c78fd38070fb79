import type { Message } from "../../../api/messages.js";
import type { Services } from "../../services.js";
import type { Change } from "../change.js";
import { postMessage } from "../messages.js";
import type { Setting } from "../sender.js";
import { type Arrival, type Thread, updateThread } from "../thread.js";
import { awaitsCode, IDLE_MS, isCodeOf, requestCode, tryCode, wouldHelp } from "./code.js";
import { addressIn, codeIn, HIDDEN_CODE, maskAddress, possibleCodeIn, withoutCodes } from "./read-answer.js";
import { say } from "./steps.js";

/** A code's proof lasts for a while after each message. */
export async function renewProof(change: Change, thread: Thread): Promise<void> {
  if (thread.proven_until) await updateThread(change, thread, { proven_until: change.services.store.now() + IDLE_MS });
}

/** Gives nothing for a message that is no answer to what verification has asked. */
export async function takeAnswer(
  change: Change,
  thread: Thread,
  arrival: Arrival,
  { id, text }: { id?: string; text: string },
  setting: Setting,
): Promise<Message | undefined> {
  const { services } = change;
  if ((thread.step === null && !awaitsCode(services.store, thread)) || !wouldHelp(change)) return undefined;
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
    await say(change, turn_id ? "verified" : awaitsCode(services.store, thread) ? "wrong" : "spent");
    return message;
  }
  // An address that is told to a member is meant for the member.
  const address = thread.step !== null && addressIn(text, arrival.channel);
  if (address) {
    const message = await postMessage(change, { id, role: "user", text: maskAddress(address) });
    if (!(await requestCode(change, thread, arrival, address))) await say(change, "tooMany");
    return message;
  }
  return undefined;
}

/**
 * While a code still works, all that look like it are hidden alike: to pick it out would be to confirm a guess. Only
 * digits that have just used a try, and were wrong, may stay.
 */
export function redacted({ store }: Services, thread: Thread, { channel }: Arrival, text: string): string {
  if (!thread.code) return text;
  const tried = possibleCodeIn(text, channel);
  const isLive = thread.sealed !== null && awaitsCode(store, thread);
  return withoutCodes(text, (code) => isCodeOf(store, thread, code) || (isLive && code !== tried));
}
