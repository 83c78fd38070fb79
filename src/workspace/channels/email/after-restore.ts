import type { Tx } from "../../../store/database.js";

/** Mail that came after the backup may have been answered, so a mailbox is read on from now. */
export async function forgetMailboxPlaces(tx: Tx): Promise<void> {
  await tx.updateTable("channels").set({ state: null }).where("kind", "=", "email").execute();
}
