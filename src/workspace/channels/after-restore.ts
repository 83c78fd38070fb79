import type { Tx } from "../../store/database.js";

/** What was waiting when the backup was made may have been sent, or answered, since. It shows in the inbox. */
export async function voidChannelWork(tx: Tx): Promise<void> {
  const open = ["queued", "sending"] as const;
  const owing = tx.selectFrom("sends").select("conversation_id").where("status", "in", open);
  await tx.updateTable("conversations").set({ flag: "outcome_unknown" }).where("id", "in", owing).execute();
  await tx
    .updateTable("sends")
    .set({ status: "outcome_unknown", error: "Voided by a restore: it may have been sent after the backup." })
    .where("status", "in", open)
    .execute();
  await tx.updateTable("channel_events").set({ voided: 1 }).where("lane", "is not", null).execute();
}
