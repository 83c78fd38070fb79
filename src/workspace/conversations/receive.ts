import type { Message, VisitorMessage } from "../../api/messages.js";
import { InvalidTurnError } from "../../assistant/invalid-turn.js";
import { phrasesFor } from "../../assistant/phrases/index.js";
import { checkInput } from "../../assistant/turn/input.js";
import { invalid, Problem } from "../problem.js";
import type { Services } from "../services.js";
import type { Change } from "./change.js";
import { findRepeated, postMessage } from "./messages.js";
import { joinBurst, queueTurn } from "./turns/queue.js";

export interface Incoming extends VisitorMessage {
  /** Where a channel knows it: the confirmation that `text` replies to, or `null` for none. */
  inReplyTo?: string | null;
  /** Waits this long for more, and gives messages that come together one answer. */
  gatherMs?: number;
}

export type Received = Message & { turn_id: string };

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

/** Stores a visitor's message with the turn that it is owed. Once that is committed, it is answered whatever happens. */
export async function receiveMessage(change: Change, incoming: Incoming): Promise<Received> {
  const { services, conversation } = change;
  checkMessage(services, incoming);
  const { id: chosen, gatherMs, ...input } = incoming;
  const { text, confirm, language = conversation.language ?? "en" } = input;
  // Every press of one button is the same message.
  const id = chosen ?? (confirm && `${confirm.approved ? "yes" : "no"}_${confirm.id}`);
  const repeated = await findRepeated(change, { id, role: "user", text });
  if (repeated) return repeated as Received;
  if (conversation.status === "closed")
    throw new Problem(409, "conversation_closed", "This conversation is closed. Start a new one.");

  const turn_id =
    (gatherMs && (await joinBurst(change, input, gatherMs))) || (await queueTurn(change, input, gatherMs));
  const said = text ?? phrasesFor([language])[confirm?.approved ? "yes" : "no"];
  return (await postMessage(change, { id, role: "user", text: said, turn_id })) as Received;
}
