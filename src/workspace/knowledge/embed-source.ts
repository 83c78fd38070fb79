import { setTimeout as sleep } from "node:timers/promises";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { vectorsOf } from "./live-index.js";

const REPORT_EVERY_MS = 500;

/**
 * Has a source's passages embedded, and keeps the count in its row, where every server sees it. The source is ready
 * when all have their vectors, and also when the model cannot be had: words then serve.
 */
export async function embedSource(services: Services, id: string): Promise<number | undefined> {
  const { store, lifetime } = services;
  const source = await store.db.selectFrom("knowledge_sources").selectAll().where("id", "=", id).executeTakeFirst();
  if (source?.status !== "embedding") return undefined;
  const { workspace_id, passages } = source;
  const row = store.db
    .updateTable("knowledge_sources")
    .where((row) => row.and({ id, passages, status: "embedding" as const }));

  const vectors = await vectorsOf(services, await currentWorkspace(services, workspace_id), passages ?? "");
  const ended = Promise.resolve(vectors?.ready()).then(() => true);
  for (;;) {
    const hasEnded = await Promise.race([ended, sleep(REPORT_EVERY_MS, false, { ref: false })]);
    if (lifetime.stopping.aborted) return store.now();
    const changes = { embedded_count: vectors?.embedded() ?? null, ...(hasEnded && { status: "ready" as const }) };
    const { numUpdatedRows } = await row.set(changes).executeTakeFirstOrThrow();
    if (hasEnded || numUpdatedRows === 0n) return undefined;
  }
}
