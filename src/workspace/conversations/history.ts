import { LRUCache } from "lru-cache";
import { HISTORY_VERSION, type History } from "../../protocol/history.js";
import { perServer, type Services } from "../services.js";
import type { Change } from "./change.js";
import { advanceWaiting } from "./waiting.js";

const LATEST_ROWS = 10;

interface Known {
  entries: History;
  position: number;
  size: number;
}

/** History only grows, so a turn reads just what is new. The assistant also caches its parsing on these entries. */
const known = perServer(
  () =>
    new LRUCache<string, Known>({
      max: 2000,
      maxSize: 8_000_000,
      sizeCalculation: ({ size }) => size + 1,
      ttl: 10 * 60_000,
      ttlAutopurge: true,
    }),
);

export async function readHistory(services: Services, id: string): Promise<History> {
  const before = known(services).get(id) ?? { entries: [], position: 0, size: 0 };
  const rows = await services.store.db
    .selectFrom("history")
    .select(["position", "entries"])
    .where("conversation_id", "=", id)
    .where("position", ">", before.position)
    .orderBy("position")
    .execute();
  const entries = before.entries.concat(rows.flatMap((row) => JSON.parse(row.entries)));
  const size = rows.reduce((sum, row) => sum + row.entries.length, before.size);
  known(services).set(id, { entries, position: rows.at(-1)?.position ?? before.position, size });
  return entries;
}

/** The end of a locked conversation's history: its last reply, and any late results after it. */
export async function readLatestHistory({ tx, conversation }: Change): Promise<History> {
  const all = tx.selectFrom("history").select("entries").where("conversation_id", "=", conversation.id);
  const rows = await all.orderBy("position", "desc").limit(LATEST_ROWS).execute();
  return rows.reverse().flatMap((row) => JSON.parse(row.entries));
}

/** Adds entries, and moves on what the conversation is waiting for. */
export async function appendHistory(change: Change, added: History): Promise<void> {
  const { tx, conversation } = change;
  const entries = JSON.stringify(added.map((entry) => ({ version: HISTORY_VERSION, ...entry })));
  await tx
    .insertInto("history")
    .values({ conversation_id: conversation.id, position: ++conversation.version, entries })
    .execute();
  await advanceWaiting(change, added);
}

export function forgetHistory(services: Services, id: string): void {
  known(services).delete(id);
}
