import type { VisitorMessage } from "../../api/messages.js";
import { InvalidTurnError } from "../../assistant/invalid-turn.js";
import { phrasesFor } from "../../assistant/phrases/index.js";
import { checkInput } from "../../assistant/turn/input.js";
import type { Caller } from "../caller.js";
import { invalid, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { enterAsCaller } from "./by-caller.js";
import { type Change, saveChange } from "./change.js";
import { findRepeated, postMessage } from "./messages.js";
import { type Entered, enterThread, type Setting } from "./sender.js";
import type { Arrival, Thread } from "./thread.js";
import { joinBurst, queueTurn } from "./turns/queue.js";
import { renewProof } from "./verification/code.js";
import { say } from "./verification/steps.js";
import { type Taken, takeAnswer } from "./verification/take-answer.js";

/** A visitor on a channel, or a member or an API key that writes for one. */
export type Sender = Arrival | { caller: Caller; conversationId: string };

export interface Incoming extends VisitorMessage {
  /** Where a channel knows it: the confirmation that `text` replies to, or `null` for none. */
  inReplyTo?: string | null;
  /** Waits this long for more, and gives messages that come together one answer. */
  gatherMs?: number;
}

/** Gives a channel's message, or nothing if it needs no answer. What it stores is committed with the message. */
export type ReadIncoming = (change: Change, thread?: Thread) => Promise<Incoming | undefined>;

export interface Received {
  conversationId: string;
  /** The turn that will answer, if one is owed. */
  turnId?: string;
}

/**
 * The one way in for a visitor's message, from the widget, the HTTP API, email, WhatsApp, Instagram and voice. It is
 * one transaction. Once that is committed, the message is answered whatever happens.
 */
export function receiveMessage(services: Services, sender: Sender, given: Incoming | ReadIncoming): Promise<Received> {
  return services.store.transaction(async (tx) => {
    // 1. Who is it? This finds their conversation and locks it.
    const { change, thread, lostApproval }: Pick<Entered, "change"> & Partial<Entered> =
      "caller" in sender
        ? { change: await enterAsCaller(services, tx, sender.caller, sender.conversationId) }
        : await enterThread(services, tx, sender, typeof given === "function" ? {} : settingOf(given));
    const { conversation } = change;
    const finish = async (turnId?: string): Promise<Received> => {
      await saveChange(change);
      return { conversationId: conversation.id, turnId };
    };

    // 2. What did they send, and is it new?
    const incoming = typeof given === "function" ? await given(change, thread) : given;
    if (!incoming) return finish();
    checkMessage(services, incoming);
    const { id: chosen, gatherMs, ...input } = incoming;
    const { confirm, language = conversation.language ?? "en" } = input;
    // Every press of one button is the same message.
    const id = chosen ?? (confirm && `${confirm.approved ? "yes" : "no"}_${confirm.id}`);
    if (thread) await renewProof(change, thread);
    const earlier = await findRepeated(change, { id, role: "user", text: input.text });
    if (earlier) return finish(earlier.turn_id);
    if (conversation.status === "closed")
      throw new Problem(409, "conversation_closed", "This conversation is closed. Start a new one.");

    // 3. What are we waiting for? An address or a code is taken and masked here. The turn takes every other answer.
    let taken: Partial<Taken> = {};
    if (thread && input.text && !("caller" in sender)) {
      taken = await takeAnswer(change, thread, sender, input.text, settingOf(incoming));
      input.text = taken.text;
    }

    // 4. Queue the turn that it is owed.
    const { needsTurn = true, resumed, line } = taken;
    const joined = needsTurn && gatherMs ? await joinBurst(change, input, gatherMs) : undefined;
    const turn_id = needsTurn ? (joined ?? (await queueTurn(change, input, { delayMs: gatherMs }))) : resumed;

    // 5. Store it.
    const text = input.text ?? phrasesFor([language])[confirm?.approved ? "yes" : "no"];
    await postMessage(change, { id, role: "user", text, turn_id });
    if (line) await say(change, line);
    // The turn of a pressed button says this itself.
    if (lostApproval && !confirm) await say(change, "nothingDone");
    return finish(turn_id);
  });
}

/** Refuses what no turn would take, before anything is stored. */
export function checkMessage({ settings }: Services, { text, confirm }: Pick<Incoming, "text" | "confirm">): void {
  if ((text === undefined) === (confirm === undefined))
    throw invalid([{ path: "text", message: "Give either text or confirm." }]);
  try {
    checkInput({ text, confirm }, { messageCharacters: settings.limits.message_characters });
  } catch (error) {
    if (!(error instanceof InvalidTurnError)) throw error;
    throw invalid([{ path: error.path, message: error.message.slice(`${error.path}: `.length) }]);
  }
}

function settingOf({ id, text, confirm, gatherMs, inReplyTo, draws_choices, ...setting }: Incoming): Setting {
  return setting;
}
