import { type Selectable, sql } from "kysely";
import type { Page } from "../../api/common.js";
import type { DeliveryDetail, DeliveryQuery, DeliveryView } from "../../api/webhooks.js";
import type { Database } from "../../store/database.js";
import { deleteSome } from "../../store/delete-in-steps.js";
import { firstIdAt } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { toPage } from "../page.js";
import { notFound, Problem } from "../problem.js";
import { DELIVER_TASK } from "./queue-event.js";
import { readWebhook } from "./webhooks.js";

export type DeliveryRow = Selectable<Tables["deliveries"]>;

export const FORGET_DELIVERIES_TASK = "webhook.forget";

const HOUR_MS = 3_600_000;
const KEPT_MS = 30 * 24 * HOUR_MS;
const SHOWN = [
  "id",
  "webhook_id",
  "conversation_id",
  "event",
  "status",
  "attempts",
  "due_at",
  "http_status",
  "error",
  "created_at",
] as const;

/** Newest first. */
export async function listDeliveries(
  db: Database,
  workspace_id: string,
  { status, webhook, conversation, cursor, limit }: DeliveryQuery,
): Promise<Page<DeliveryView>> {
  const rows = await db
    .selectFrom("deliveries")
    .select(SHOWN)
    .where((row) => row.and({ workspace_id, status, webhook_id: webhook, conversation_id: conversation }))
    .$if(cursor !== undefined, (query) => query.where("id", "<", cursor as string))
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, ({ id }) => id, showDelivery);
}

export async function readDelivery(db: Database, workspace_id: string, id: string): Promise<DeliveryDetail> {
  const query = db.selectFrom("deliveries").select([...SHOWN, "payload"]);
  const row = await query.where((row) => row.and({ workspace_id, id })).executeTakeFirst();
  if (!row) throw notFound("delivery");
  return { ...showDelivery(row), payload: row.payload };
}

export function retryDelivery(
  { transaction, scheduler, now }: Store,
  caller: Caller,
  id: string,
): Promise<DeliveryDetail> {
  return transaction(async (tx) => {
    const { webhook_id } = await readDelivery(tx, caller.workspaceId, id);
    if (!(await readWebhook(tx, caller.workspaceId, webhook_id)).enabled)
      throw new Problem(409, "webhook_paused", "This webhook is paused. Enable it first.");
    await tx.updateTable("deliveries").set({ status: "pending", due_at: now() }).where("id", "=", id).execute();
    await scheduler.wake(tx, DELIVER_TASK, webhook_id);
    await recordChange(tx, caller, "delivery.retried", id, now());
    return readDelivery(tx, caller.workspaceId, id);
  });
}

export async function forgetOldDeliveries({ db, now, trustedTime }: Store): Promise<number> {
  const where = sql`id < ${firstIdAt("msg", (await trustedTime()) - KEPT_MS)} and due_at is null`;
  return (await deleteSome(db, { table: "deliveries", where })) ? now() : now() + HOUR_MS;
}

function showDelivery({ due_at, created_at, ...row }: Pick<DeliveryRow, (typeof SHOWN)[number]>): DeliveryView {
  const next_attempt_at = due_at === null ? null : new Date(due_at).toISOString();
  return { ...row, next_attempt_at, created_at: new Date(created_at).toISOString() };
}
