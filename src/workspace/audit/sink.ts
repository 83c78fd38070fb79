import type { AuditEntry, AuditSink } from "../../call/audit.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import { TOOL_NAME } from "../../tool/limits.js";
import { type Batch, createBatch } from "./batch.js";
import { countCalls } from "./counts.js";
import { type NewRow, ofLivingWorkspaces, storeRows } from "./rows.js";

export type AuditLog = AuditSink & Pick<Batch<NewRow>, "flush">;

/** A write's entry is stored before it leaves. The others, and a write's outcome, follow within a moment. */
export function createAuditLog(store: Store, onError: (error: Error) => void): AuditLog {
  const writes = new Map<string, string>();
  const { add, flush } = batchOfRows(store, onError);
  return {
    async beforeWrite(entry): Promise<void> {
      const row = rowOf(entry, writes.get(entry.id));
      writes.set(entry.id, row.id);
      await storeRows(store.db, store.kind, [row]);
    },
    record(entry): void {
      add(rowOf(entry, writes.get(entry.id)));
      writes.delete(entry.id);
    },
    flush,
  };
}

export function batchOfRows(store: Store, onError: (error: Error) => void): Batch<NewRow> {
  const save = (waiting: NewRow[]): Promise<void> =>
    store.transaction(async (tx) => {
      const rows = await ofLivingWorkspaces(tx, waiting);
      await storeRows(tx, store.kind, rows);
      await countCalls(tx, rows);
    });
  return createBatch(save, onError);
}

function rowOf(entry: AuditEntry, id = newId("log", entry.time)): NewRow {
  return {
    id,
    workspace_id: entry.workspaceId,
    time: entry.time,
    kind: entry.kind ?? "api",
    // What was asked for in place of a name could be anything that a visitor wrote.
    tool: TOOL_NAME.test(entry.tool) ? entry.tool : "(invalid name)",
    revision: entry.revision,
    channel: entry.channel,
    code: entry.code,
    status: entry.status,
    duration_ms: Math.round(entry.durationMs),
    request_id: entry.id,
    conversation_id: entry.conversationId,
  };
}
