import type { Tx } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import { lockRequests, REQUEST_TASK, updateRequest, wakeRequest } from "./stored-request.js";

/**
 * Before conversations are deleted, their requests are cancelled in every other conversation too. One that a member has
 * approved is stopped only if the conversation that would send it is among them.
 */
export async function cancelRequestsIn(store: Store, tx: Tx, conversationIds: string[]): Promise<void> {
  const open = tx.selectFrom("team_requests").selectAll().where("conversation_id", "in", conversationIds);
  const any = await open.where("open", "=", 1).executeTakeFirst();
  if (!any) return;
  await lockRequests(store, tx, any.workspace_id);
  for (const { request_id, status, outcome, leads, turn_id } of await open.where("open", "=", 1).execute()) {
    const isStopped = status === "approved" && outcome === null && leads;
    if (status === "waiting" || (isStopped && (await isUnsent(tx, turn_id))))
      await updateRequest(store, tx, request_id, { status: "cancelled", decided_at: store.now() });
    else if (isStopped) await updateRequest(store, tx, request_id, CUT_OFF);
    else await wakeRequest(store, tx, request_id);
  }
}

async function isUnsent(tx: Tx, turnId: string | null): Promise<boolean> {
  if (turnId === null) return true;
  const { state } =
    (await tx
      .selectFrom("queued_turns")
      .leftJoin("writes", "writes.turn_id", "queued_turns.id")
      .select("state")
      .where("queued_turns.id", "=", turnId)
      .executeTakeFirst()) ?? {};
  return state === null || state === "checking";
}

const CUT_OFF = {
  outcome: "unknown",
  problem: "The conversation that was sending it was deleted. Look the write up at your API.",
} as const;

/** A request that was open at the backup may have been approved and sent since. Its task ends it as unknown. */
export async function voidRequests(tx: Tx, now: number): Promise<void> {
  const open = tx.updateTable("team_requests").where("open", "=", 1).where("outcome", "is", null);
  const inDoubt = {
    outcome: "unknown",
    problem: "Voided by a restore: it may have been sent after the backup.",
  } as const;
  await open.set(inDoubt).where("status", "=", "approved").execute();
  await open
    .set({ ...inDoubt, status: "cancelled", decided_at: now })
    .where("status", "=", "waiting")
    .execute();
  await tx.updateTable("tasks").set({ due_at: now }).where("kind", "=", REQUEST_TASK).execute();
}
