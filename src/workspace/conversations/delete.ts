import { setImmediate } from "node:timers/promises";
import { type ExpressionOrFactory, type SqlBool, sql } from "kysely";
import type { Tables } from "../../store/tables/index.js";
import { DAY_MS } from "../agents/usage.js";
import { discardUnused, releaseWithCopies } from "../bundles.js";
import type { Services } from "../services.js";
import { readWorkspace } from "../settings/workspace.js";
import { announce } from "./change.js";
import { forgetHistory } from "./history.js";
import { cancelRequestsIn } from "./team-requests/cancel.js";

export const RETENTION_TASK = "retention";

const RETENTION_EVERY_MS = 10 * 60_000;
const BATCH_CONVERSATIONS = 50;
const BATCH_MESSAGES = 500;

/** A condition on conversations. It must itself keep to one workspace. */
export type Which = ExpressionOrFactory<Tables, "conversations", SqlBool>;

/** Deletes conversations with all that belongs to them, a few at a time so that other work goes on. Gives how many. */
export async function deleteConversations(services: Services, which: Which): Promise<number> {
  const { db, kind } = services.store;
  let deleted = 0;
  for (let more = true; more; await setImmediate()) {
    const batch = await deleteBatch(services, which);
    // The scheduler would do this too, but an erasure is complete when it returns.
    for (const bundle of batch?.bundles ?? []) await discardUnused(services.store, bundle);
    deleted += batch?.count ?? 0;
    more = batch !== undefined;
  }
  // Deleted rows are overwritten in the database file, but stay in its log until that is emptied.
  if (deleted > 0 && kind === "sqlite") await sql`pragma wal_checkpoint(truncate)`.execute(db);
  return deleted;
}

/** Gives nothing once none is left. A count of 0 means only that another server got to this batch first. */
function deleteBatch(services: Services, which: Which): Promise<{ count: number; bundles: string[] } | undefined> {
  const { store } = services;
  return store.transaction(async (tx) => {
    const found = await tx
      .selectFrom("conversations")
      .select(["id", "last_seq"])
      .where(which)
      .limit(BATCH_CONVERSATIONS)
      .execute();
    if (found.length === 0) return undefined;
    let messages = 0;
    let ids: string[] = [];
    for (const { id, last_seq } of found) {
      if (messages < BATCH_MESSAGES) ids.push(id);
      messages += last_seq;
    }
    // Locked first, so that no file or request joins them between this look and their end.
    const locked = await tx
      .updateTable("conversations")
      .set((column) => ({ version: column("version", "+", 1) }))
      .where("id", "in", ids)
      .where(which)
      .returning("id")
      .execute();
    ids = locked.map(({ id }) => id);
    if (ids.length === 0) return { count: 0, bundles: [] };
    await cancelRequestsIn(store, tx, ids);
    const files = await tx.selectFrom("attachments").select("bundle").where("conversation_id", "in", ids).execute();
    const bundles = await releaseWithCopies(
      store,
      tx,
      files.flatMap(({ bundle }) => bundle ?? []),
    );
    const gone = await tx
      .deleteFrom("conversations")
      .where("id", "in", ids)
      .returning(["id", "workspace_id"])
      .execute();
    for (const { id, workspace_id } of gone) {
      await tx.deleteFrom("deliveries").where("conversation_id", "=", id).execute();
      forgetHistory(services, id);
      await announce(store, tx, { id, workspace_id });
    }
    return { count: gone.length, bundles };
  });
}

/** A conversation is kept while it has a request for the team. That lapses in time, and its last message says so. */
export async function applyRetention(services: Services): Promise<number> {
  const { db, now, trustedTime } = services.store;
  const time = await trustedTime();
  for (const { id } of await db.selectFrom("workspaces").select("id").execute()) {
    const days = (await readWorkspace(db, id)).settings.retention_days;
    if (days)
      await deleteConversations(services, (row) =>
        row("workspace_id", "=", id)
          .and("updated_at", "<", time - days * DAY_MS)
          .and("team_requests", "is", null),
      );
  }
  return now() + RETENTION_EVERY_MS;
}
