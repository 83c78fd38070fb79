import type { Message } from "../../../api/messages.js";
import type { Tx } from "../../../store/database.js";
import { sendMail } from "../../send-mail.js";
import type { Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import type { Change } from "../change.js";
import { holding } from "../sender.js";
import { findThread, type Thread, updateThread } from "../thread.js";
import { agentOrDefault } from "../turns/assistant.js";
import { awaitsCode, CODE_TASK, makeCode, wouldHelp } from "./code.js";
import { phrase, say } from "./phrases.js";
import { maskAddress } from "./read-answer.js";

/** Begins a verification when the assistant says that it needs one. */
export async function followRequest(change: Change, { needsVerification }: Message): Promise<void> {
  const { store } = change.services;
  const thread = needsVerification && (await findThread(change.tx, "conversation_id", change.conversation.id));
  if (!thread || awaitsCode(store, thread)) return;
  await updateThread(change, thread, { step: "asking" });
  await store.scheduler.wake(change.tx, CODE_TASK, thread.id);
}

/** Does what the server owes a thread: the question for the address, or the mail. */
export async function takeStep(services: Services, id: string): Promise<undefined> {
  const thread = await findThread(services.store.db, "id", id);
  if (thread?.step === "asking") await holding(services, thread, askForAddress);
  if (thread?.step === "mailing") await mailCode(services, thread);
  return undefined;
}

async function askForAddress(change: Change, thread: Thread): Promise<void> {
  if (thread.step !== "asking") return;
  await updateThread(change, thread, { step: wouldHelp(change) ? "address" : null });
  await say(change, wouldHelp(change) ? "ask" : "unavailable");
}

async function mailCode(services: Services, found: Thread): Promise<void> {
  const made = await holding(services, found, async (change, thread) => {
    if (thread.step !== "mailing" || !thread.sealed) return undefined;
    const to = services.store.vault.open("threads", thread.id, thread.sealed);
    const text = `${await makeCode(change, thread)}\n\n${await phrase(change, "mail")}\n`;
    return { to, text, subject: await phrase(change, "subject", "{}"), digest: thread.code, ...change.conversation };
  });
  if (!made) return;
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
    if (thread.step !== "mailing" || thread.code !== digest) return;
    await updateThread(change, thread, isSent ? { step: "code" } : { step: "address", tries_left: 0 });
    await say(change, isSent ? "sent" : "notSent", maskAddress(to));
  });
}

/** A code from before the backup may have been used since, and one that was owed may have been mailed. */
export async function voidCodes(tx: Tx): Promise<void> {
  await tx.updateTable("threads").set({ step: null, sealed: null }).where("step", "is not", null).execute();
}
