import { sendMail } from "../send-mail.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { phrase } from "./phrases.js";
import { holding } from "./sender.js";
import { findThread, updateThread } from "./thread.js";
import { agentOrDefault } from "./turns/assistant.js";
import { endOfQueue } from "./turns/queue.js";
import { makeCode, wouldHelp } from "./verification/code.js";
import { maskAddress } from "./verification/read-answer.js";
import { say } from "./verification/steps.js";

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
