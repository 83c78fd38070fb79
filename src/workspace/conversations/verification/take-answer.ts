import { verificationOf } from "../../../protocol/waiting.js";
import type { Change } from "../change.js";
import { appendHistory } from "../history.js";
import type { PhraseName } from "../phrases.js";
import type { Setting } from "../sender.js";
import type { Arrival, Thread } from "../thread.js";
import { waitingOf } from "../waiting.js";
import { awaitsCode, isCodeOf, requestCode, tryCode, wouldHelp } from "./code.js";
import {
  addressIn,
  codeIn,
  isMistypedAddress,
  maskAddress,
  possibleCodeIn,
  saysMore,
  wantsPerson,
  withoutAddress,
  withoutCodes,
} from "./read-answer.js";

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
  const isAwaited = isOn && awaitsCode(store, thread);
  const address = isOn && thread.step !== null ? addressIn(text, channel) : undefined;
  const digits = isOn && thread.sealed ? codeIn(text, channel) : undefined;
  // Once the code is dead, another number in a sentence is about something else.
  const isMeant = digits && (isAwaited || isCodeOf(store, thread, digits) || (thread.step && !/\p{L}/u.test(text)));
  const code = isMeant ? digits : undefined;
  // Digits that are joined to letters use a try too, or they would be free guesses. If wrong, they are something else.
  const tried = code ?? (isAwaited ? possibleCodeIn(text, channel) : undefined);

  // While a code works, all that look like it are hidden alike: to pick it out would be to confirm a guess.
  const hides = (some: string): boolean =>
    some === code || (thread.code !== null && isCodeOf(store, thread, some)) || (isAwaited && some !== tried);
  const masked = withoutCodes(address ? withoutAddress(text, address) : text, hides);
  const resumed = tried && (await tryCode(change, thread, tried, setting));
  if (!resumed && !code && !address) {
    const isMistyped = isOn && thread.step !== null && isMistypedAddress(text, channel);
    return isMistyped
      ? { text: maskAddress(text.trim()), needsTurn: false, line: "notSent" }
      : { text: masked, needsTurn: true };
  }

  const needsTurn = saysMore(masked, channel);
  if (resumed) {
    // Words that come with the code, such as "and make it 5pm", are answered together with the waiting request.
    const amends = needsTurn && verificationOf(waitingOf(change)) !== undefined && !wantsPerson(masked);
    if (amends)
      await appendHistory(change, [{ role: "user", content: masked, at: new Date(store.now()).toISOString() }]);
    return { text: masked, needsTurn: needsTurn && !amends, resumed, line: "verified" };
  }
  if (!address || (code && isAwaited))
    return { text: masked, needsTurn, line: awaitsCode(store, thread) ? "wrong" : "spent" };
  // The mail waits for the message's turn, and does not leave if that asks for a person.
  const isRefused = !wantsPerson(masked) && !(await requestCode(change, thread, arrival, address));
  return { text: masked, needsTurn, ...(isRefused && { line: "tooMany" }) };
}
