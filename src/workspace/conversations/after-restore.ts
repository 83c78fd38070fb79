import type { Tx } from "../../store/database.js";
import { MOST_ATTEMPTS } from "./turns/queue.js";
import { forgetWaiting } from "./waiting.js";

/** What was open when the backup was made may have been sent since. Unanswered turns end as failed, and call nothing. */
export async function voidAfterRestore(tx: Tx): Promise<void> {
  await forgetWaiting(tx);
  await tx.updateTable("queued_turns").set({ attempt: MOST_ATTEMPTS }).execute();
  await tx.updateTable("writes").set({ state: "sending" }).where("state", "=", "checking").execute();
}
