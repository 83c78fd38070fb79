import type { Message } from "../../../api/messages.js";
import { activeVerification } from "../../../protocol/waiting.js";
import type { Tx } from "../../../store/database.js";
import type { Change } from "../change.js";
import { type Conversation, visitorOf } from "../conversation.js";
import { appendHistory } from "../history.js";
import { postMessage } from "../messages.js";
import { type PhraseName, phrase } from "../phrases.js";
import { findThread, identityOf } from "../thread.js";
import { waitingOf } from "../waiting.js";
import { awaitsCode, CODE_TASK, wouldHelp } from "./code.js";

const ASKS_FOR: Partial<Record<PhraseName, "address" | "code">> = {
  ask: "address",
  spent: "address",
  notSent: "address",
  sent: "code",
  noCode: "code",
};

/** Says a line of the verification. One that asks for something enters the history, so that a model can explain it. */
export async function say(change: Change, name: PhraseName, value?: string): Promise<void> {
  const line = await phrase(
    change,
    name === "sent" && change.conversation.channel === "voice" ? "sentOnCall" : name,
    value,
  );
  const text = name === "sent" ? `${line} ${await phrase(change, "noCode")}` : line;
  const verification = ASKS_FOR[name];
  if (verification) await appendHistory(change, [{ role: "assistant", content: text, verification }]);
  await postMessage(change, { role: "assistant", text });
}

/** After a turn, tells the visitor how a verification goes on. `began` is the conversation as the turn found it. */
export async function continueVerification(
  change: Change,
  began: Conversation,
  said: Pick<Message, "needsVerification" | "follow_up">,
): Promise<void> {
  const { services, tx, conversation } = change;
  const { store } = services;
  const waiting = activeVerification(waitingOf(change));
  if (!waiting || conversation.origin !== "channel" || conversation.status === "closed") return;
  // A visitor who proved something during the turn has another turn coming.
  if (identityOf(store, visitorOf(began)) !== identityOf(store, visitorOf(conversation))) return;
  if (!wouldHelp(change) || waiting.for === "address")
    return said.needsVerification && say(change, wouldHelp(change) ? "ask" : "unavailable");
  const thread = await findThread(tx, "conversation_id", conversation.id);
  if (!thread) return;
  if (waiting.for === "mailing") await store.scheduler.wake(tx, CODE_TASK, thread.id);
  // The message may have said that no code came, in any words. So every reply is followed by the way to a new one.
  else if (!said.follow_up) await say(change, awaitsCode(store, thread) ? "noCode" : thread.sealed ? "spent" : "ask");
}

/** A code from before the backup may have been used since, and one that was owed may have been mailed. */
export async function voidCodes(tx: Tx): Promise<void> {
  await tx.updateTable("threads").set({ step: null, sealed: null }).where("sealed", "is not", null).execute();
}
