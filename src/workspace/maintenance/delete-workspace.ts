import { sql } from "kysely";
import { deleteInSteps, type ManyRows } from "../../store/delete-in-steps.js";
import { COUNT_KEY } from "../audit/counts.js";
import type { Caller } from "../caller.js";
import { deleteConversations } from "../conversations/delete.js";
import { invalid } from "../problem.js";
import type { Services } from "../services.js";
import { changeWorkspace, readWorkspace } from "../settings/workspace.js";
import { changeAccess } from "../team/access/change-access.js";
import { closeUnusedAccounts } from "../team/accounts/accounts.js";

/** The tables, besides conversations, that grow with use. */
const LARGE: Omit<ManyRows, "where">[] = [
  { table: "deliveries" },
  { table: "channel_events" },
  { table: "audit" },
  { table: "call_counts", key: [...COUNT_KEY] },
  { table: "knowledge_vectors", key: ["workspace_id", "digest", "model"] },
  { table: "knowledge_sources" },
  { table: "pieces", key: ["bundle", "position"], atOnce: 4 },
];

/**
 * Every row of the workspace goes with it, its audit log too, so the server's log keeps the only record. Its members and
 * keys go last, so that an owner can ask again after a crash.
 */
export async function deleteWorkspace(services: Services, caller: Caller, typedName: string): Promise<void> {
  const { store, log } = services;
  const { workspaceId } = caller;
  await changeAccess(store, caller, async (tx) => {
    if (typedName !== (await readWorkspace(tx, workspaceId)).name) {
      throw invalid([{ path: "name", message: "Type the workspace's name exactly to delete it." }]);
    }
  });
  log.info({ workspaceId, by: caller.id }, "deleting a workspace");
  await deleteConversations(services, (row) => row("workspace_id", "=", workspaceId));
  for (const rows of LARGE) await deleteInSteps(store.db, { ...rows, where: sql`workspace_id = ${workspaceId}` });
  await changeWorkspace(store, workspaceId, async (tx) => {
    const members = await tx
      .deleteFrom("members")
      .where("workspace_id", "=", workspaceId)
      .returning("account_id")
      .execute();
    await tx.deleteFrom("workspaces").where("id", "=", workspaceId).execute();
    await closeUnusedAccounts(tx, members.map(({ account_id }) => account_id).sort());
  });
}
