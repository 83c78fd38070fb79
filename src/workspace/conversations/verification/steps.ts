import type { Said } from "../../../api/messages.js";
import { activeVerification } from "../../../protocol/waiting.js";
import type { Tx } from "../../../store/database.js";
import { sendMail } from "../../send-mail.js";
import type { Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import type { Change } from "../change.js";
import { type Conversation, visitorOf } from "../conversation.js";
import { appendHistory } from "../history.js";
import { postMessage } from "../messages.js";
import { type PhraseName, phrase } from "../phrases.js";
import { holding } from "../sender.js";
import { findThread, identityOf, updateThread } from "../thread.js";
import { agentOrDefault } from "../turns/assistant.js";
import { endOfQueue } from "../turns/queue.js";
import { waitingOf } from "../waiting.js";
import { awaitsCode, CODE_TASK, makeCode, wouldHelp } from "./code.js";
import { maskAddress } from "./read-answer.js";

const ASKS_FOR: Partial<Record<PhraseName, "address" | "code">> = {
  ask: "address",
  spent: "address",
  notSent: "address",
  sent: "code",
  noCode: "code",
};

/** Says a line of the verification. One that asks for something enters the history, so that a model can explain it. */
export async function say(change: Change, name: PhraseName, value?: string): Promise<void> {
  const line = await phrase(change, name, value);
  const text = name === "sent" ? `${line} ${await phrase(change, "noCode")}` : line;
  const verification = ASKS_FOR[name];
  if (verification) await appendHistory(change, [{ role: "assistant", content: text, verification }]);
  await postMessage(change, { role: "assistant", text });
}

/** After a turn, tells the visitor how a verification goes on. `began` is the conversation as the turn found it. */
export async function continueVerification(change: Change, began: Conversation, said: Said): Promise<void> {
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
  else await say(change, awaitsCode(store, thread) ? "noCode" : thread.sealed ? "spent" : "ask");
}

/** Mails the code that a thread is owed. It waits for turns that are queued, since one may ask for a person instead. */
export async function mailCode(services: Services, id: string): Promise<undefined> {
  const found = await findThread(services.store.db, "id", id);
  const made = await holding(services, found, async (change, thread) => {
    // Release 0.1.0 asked for the address in this task, and may have stopped before it did.
    if (found?.step === "asking") await say(change, wouldHelp(change) ? "ask" : "unavailable");
    if (thread.step !== "mailing" || !thread.sealed) return undefined;
    if (await endOfQueue(change.tx, thread.conversation_id, "asc")) return undefined;
    const to = services.store.vault.open("threads", thread.id, thread.sealed);
    const text = `${await makeCode(change, thread)}\n\n${await phrase(change, "mail")}\n`;
    return { to, text, subject: await phrase(change, "subject", "{}"), digest: thread.code, ...change.conversation };
  });
  if (!made) return undefined;
  const { to, text, digest, workspace_id, agent_id } = made;
  const workspace = await currentWorkspace(services, workspace_id);
  const { widget } = (await agentOrDefault(services, workspace, agent_id)).agent;
  const subject = made.subject.replace("{}", () => widget.name ?? workspace.name);
  const isSent = await sendMail(services, { to, subject, text, headers: { "Auto-Submitted": "auto-generated" } }).then(
    () => true,
    (error) => void services.log.warn({ workspaceId: workspace_id, code: error.code }, "mailing a code failed"),
  );
  await holding(services, found, async (change, thread) => {
    // The visitor may have entered it already, or asked for another.
    if (thread.step !== "mailing" || !thread.sealed || thread.code !== digest) return;
    if (!isSent) await updateThread(change, thread, { tries_left: 0 });
    await say(change, isSent ? "sent" : "notSent", maskAddress(to));
  });
  return undefined;
}

/** A code from before the backup may have been used since, and one that was owed may have been mailed. */
export async function voidCodes(tx: Tx): Promise<void> {
  await tx.updateTable("threads").set({ step: null, sealed: null }).where("sealed", "is not", null).execute();
}
