import { pickedIn, wasOffered } from "../../../assistant/choices.js";
import { shortAnswerOf } from "../../../extract/mail-text.js";
import type { Channel } from "../../../protocol/visitor.js";
import { activeVerification, verificationOf } from "../../../protocol/waiting.js";
import { DAY_MS } from "../../agents/usage.js";
import type { Change } from "../change.js";
import { visitorOf } from "../conversation.js";
import { appendHistory, readLatestHistory } from "../history.js";
import { type PhraseName, phrase } from "../phrases.js";
import type { Setting } from "../sender.js";
import type { Arrival, Thread } from "../thread.js";
import { waitingOf } from "../waiting.js";
import { awaitsCode, isCodeOf, requestCode, tryCode, wouldHelp } from "./code.js";
import {
  addressIn,
  codeIn,
  isDenied,
  isMistypedAddress,
  maskAddress,
  mayAmend,
  possibleCodeIn,
  saysMore,
  wantsPerson,
  withoutAddress,
  withoutCodes,
} from "./read-answer.js";

const LONGEST_SILENCE_MS = DAY_MS;
const LONGEST_MAIL_SILENCE_MS = 7 * DAY_MS;

/** What is left of a message once a verification has taken its address or code. */
export interface Taken {
  /** The message with only those masked. This is what is stored, and what a model may read. */
  text: string;
  /** Whether the rest of the message needs an answer. */
  needsTurn: boolean;
  /** After the right code: the turn that answers the request that was waiting. */
  resumed?: string;
  /** The line with which the server answers. */
  line?: PhraseName;
}

/** Tries the code in a message, or has one mailed to the address in it. */
export async function takeAnswer(
  change: Change,
  thread: Thread,
  arrival: Arrival,
  text: string,
  setting: Setting,
): Promise<Taken> {
  const { store } = change.services;
  const { channel } = arrival;
  const isOn = wouldHelp(change);
  // An address or a number in a picked label is the assistant's, and proves nothing.
  if (isOn && (thread.step !== null || thread.sealed) && (await isPick(change, text, channel)))
    return { text, needsTurn: true };
  const isAwaited = isOn && awaitsCode(store, thread);
  const isAsked = isOn && thread.step !== null && !(await endIfStale(change, text, channel));
  const address = isAsked ? addressIn(text, channel) : undefined;
  const digits = isOn && thread.sealed ? codeIn(text, channel) : undefined;
  // Another number is about something else while a person or an answer is awaited, or once the code is dead.
  const isMeant = digits && (isCodeOf(store, thread, digits) || (isAsked && (isAwaited || !/\p{L}/u.test(text))));
  const code = isMeant ? digits : undefined;
  // Such a number uses a try too, and so do digits that are joined to letters. Otherwise they would be free guesses.
  const tried = code ?? (isAwaited ? (digits ?? possibleCodeIn(text, channel)) : undefined);

  // While a code works, all that look like it are hidden alike: to pick it out would be to confirm a guess.
  const hides = (some: string): boolean =>
    some === code || (thread.code !== null && isCodeOf(store, thread, some)) || (isAwaited && some !== tried);
  const masked = withoutCodes(address ? withoutAddress(text, address) : text, hides);
  const resumed = tried && (await tryCode(change, thread, tried, setting));
  if (!resumed && !(isAsked && (code || address))) {
    return isAsked && isMistypedAddress(text, channel)
      ? { text: maskAddress(text.trim()), needsTurn: false, line: "notSent" }
      : { text: masked, needsTurn: true };
  }

  const isForPerson = wantsPerson(masked);
  const isWaiting = verificationOf(waitingOf(change)) !== undefined;
  const needsTurn = saysMore(masked, channel) && !(resumed && isWaiting && !isForPerson);
  const language = setting.language ?? change.conversation.language ?? undefined;
  if (!resumed && address && !(code && isAwaited) && (isForPerson || (await isDenied(address, text, language))))
    return { text: masked, needsTurn: true };
  if (!needsTurn) await keepAmendment(change, masked, channel);
  if (resumed) return { text: masked, needsTurn, resumed, line: "verified" };
  if (!address || (code && isAwaited))
    return { text: masked, needsTurn, line: awaitsCode(store, thread) ? "wrong" : "spent" };
  // The mail waits for the message's turn, and does not leave if that asks for a person.
  const isRequested = await requestCode(change, thread, arrival, address);
  return { text: masked, needsTurn, ...(!isRequested && { line: "tooMany" }) };
}

/** An earlier reply's button can still be pressed. An address that is typed later is the visitor's own answer, though. */
async function isPick(change: Change, text: string, channel: Channel): Promise<boolean> {
  const history = await readLatestHistory(change);
  const words = channel === "email" ? shortAnswerOf(text, visitorOf(change.conversation)?.name) : text;
  return pickedIn(history, words) !== undefined || (wasOffered(history, words) && !addressIn(words, channel));
}

/** Words that get no turn of their own, such as "and make it blue", are answered together with the waiting request. */
async function keepAmendment(change: Change, masked: string, channel: Channel): Promise<void> {
  if (!activeVerification(waitingOf(change)) || !mayAmend(masked, channel, await phrase(change, "ask"))) return;
  const at = new Date(change.services.store.now()).toISOString();
  await appendHistory(change, [{ role: "user", content: masked, at }]);
}

/** Ends a verification after a long silence, unless the message is just an address or a code. Says whether it did. */
async function endIfStale(change: Change, text: string, channel: Channel): Promise<boolean> {
  const silenceMs = change.services.store.now() - change.conversation.updated_at;
  if (silenceMs < (channel === "email" ? LONGEST_MAIL_SILENCE_MS : LONGEST_SILENCE_MS)) return false;
  const isAnswer = addressIn(text, channel) ?? codeIn(text, channel);
  if (
    isAnswer &&
    !mayAmend(
      withoutCodes(text, () => true),
      channel,
      await phrase(change, "ask"),
    )
  )
    return false;
  await appendHistory(change, [{ role: "assistant", content: "", needsVerification: false }]);
  return true;
}
