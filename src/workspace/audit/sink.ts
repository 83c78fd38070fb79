import type { Insertable } from "kysely";
import type { AuditEntry, AuditSink } from "../../call/audit.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";

type Row = Insertable<Tables["audit"]>;

const FLUSH_MS = 250;
const BATCH = 500;

export interface AuditLog extends AuditSink {
  /** Stores what is waiting. */
  flush(): Promise<void>;
}

/** A write's entry is stored before it leaves. The others are gathered, since one commit each would cost more than the call. */
export function createAuditLog({ db }: Store, onError: (error: Error) => void): AuditLog {
  const writes = new Map<string, string>();
  const waiting: Row[] = [];
  let timer: NodeJS.Timeout | undefined;

  async function save(rows: Row[]): Promise<void> {
    await db
      .insertInto("audit")
      .values(rows)
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(({ ref }) => ({
          code: ref("excluded.code"),
          status: ref("excluded.status"),
          duration_ms: ref("excluded.duration_ms"),
        })),
      )
      .execute();
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    while (waiting.length > 0) await save(waiting.splice(0, BATCH));
  }

  return {
    async beforeWrite(entry): Promise<void> {
      const row = rowOf(entry, newId("log", entry.time));
      writes.set(entry.id, row.id);
      await save([row]);
    },
    record(entry): void {
      waiting.push(rowOf(entry, writes.get(entry.id) ?? newId("log", entry.time)));
      writes.delete(entry.id);
      timer ??= setTimeout(() => flush().catch(onError), FLUSH_MS).unref();
    },
    flush,
  };
}

function rowOf(entry: AuditEntry, id: string): Row {
  return {
    id,
    workspace_id: entry.workspaceId,
    time: entry.time,
    kind: entry.kind ?? "api",
    tool: entry.tool,
    revision: entry.revision ?? null,
    channel: entry.channel,
    code: entry.code ?? null,
    status: entry.status ?? null,
    duration_ms: Math.round(entry.durationMs),
    request_id: entry.id,
    conversation_id: entry.conversationId ?? null,
  };
}
