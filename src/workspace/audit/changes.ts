import { LRUCache } from "lru-cache";
import type { Database } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Caller } from "../caller.js";
import { perServer, type Services } from "../services.js";
import { CHANGE, type NewRow } from "./rows.js";
import { batchOfRows } from "./sink.js";

type Author = Pick<Caller, "workspaceId" | "name">;

/** Logs who changed what, in the transaction that changes it. `action` reads like `tool.saved`; `subject` is a name, never a value. */
export async function recordChange(
  db: Database,
  author: Author,
  action: string,
  subject: string,
  time: number,
): Promise<void> {
  await db
    .insertInto("audit")
    .values(rowOf(author, action, subject, time))
    .execute();
}

const REPEAT_MS = 1000;

const batch = perServer(({ store, lifetime, log }) => {
  const onError = (err: unknown): void => log.error({ err }, "background work failed");
  const rows = batchOfRows(store, onError);
  lifetime.onClose(() => rows.flush().catch(onError));
  return { rows, recent: new LRUCache<string, number>({ max: 1000 }) };
});

/** For what comes with every read: stored as late as a read's own entry is, and not repeated within a second. */
export function recordChangeSoon(services: Services, author: Caller, action: string, subject: string): void {
  const { rows, recent } = batch(services);
  const now = services.store.now();
  const key = `${author.id} ${action} ${subject}`;
  if (now - (recent.get(key) ?? 0) < REPEAT_MS) return;
  recent.set(key, now);
  rows.add(rowOf(author, action, subject, now));
}

function rowOf({ workspaceId, name }: Author, action: string, subject: string, time: number): NewRow {
  return { id: newId("log", time), workspace_id: workspaceId, time, kind: CHANGE, actor: name, action, subject };
}
