import type { Services } from "../services.js";
import { mailVisitor } from "./mail-visitor.js";
import { phrase } from "./phrases.js";
import { holding } from "./sender.js";
import { findThread, updateThread } from "./thread.js";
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
    const mail = { to, text, subject: await phrase(change, "subject", "{}") };
    return { mail, digest: thread.code, conversation: change.conversation };
  });
  if (!made) return undefined;
  const { mail, digest, conversation } = made;
  const isSent = await mailVisitor(services, conversation, mail);
  await holding(services, found, async (change, thread) => {
    // The visitor may have entered it already, or asked for another.
    if (thread.step !== "mailing" || !thread.sealed || thread.code !== digest) return;
    if (!isSent) await updateThread(change, thread, { tries_left: 0 });
    await say(change, isSent ? "sent" : "notSent", maskAddress(mail.to));
  });
  return undefined;
}
