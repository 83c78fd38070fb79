import type { Tx } from "../../store/database.js";
import { MOST_ATTEMPTS } from "./turns/queue.js";

/** What was open when the backup was made may have been sent since. Unanswered turns end as failed, and call nothing. */
export async function voidAfterRestore(tx: Tx): Promise<void> {
  await tx.updateTable("conversations").set({ approval_id: null }).where("approval_id", "is not", null).execute();
  await tx.updateTable("queued_turns").set({ attempt: MOST_ATTEMPTS }).execute();
}
