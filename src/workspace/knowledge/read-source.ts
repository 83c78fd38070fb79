import type { Updateable } from "kysely";
import type { SourceProblem } from "../../api/knowledge.js";
import type { Database } from "../../store/database.js";
import type { Tables } from "../../store/tables/index.js";
import { readFile, release, writeBundle } from "../bundles.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { changeWorkspace } from "../settings/workspace.js";
import { withLastGoodText } from "./last-good-text.js";
import { newestKnowledge } from "./live-index.js";
import { type Reading, readInThread } from "./reader.js";
import type { SourceRow } from "./stored-source.js";

/** Reads a source that is waiting, or whose reader died. Its last passages serve until there are new ones. */
export async function readSource(services: Services, id: string): Promise<number | undefined> {
  const { store, runtime, lifetime } = services;
  const source = await store.db.selectFrom("knowledge_sources").selectAll().where("id", "=", id).executeTakeFirst();
  if (source?.status !== "queued" && source?.status !== "reading") return undefined;
  const { kind, name, url, original } = source;

  const outdated = new AbortController();
  const abandon = (): void => outdated.abort();
  async function onProgress(pages_read: number, pages_found: number): Promise<void> {
    if (!(await update(store.db, source as SourceRow, { status: "reading", pages_read, pages_found }))) abandon();
  }
  lifetime.stopping.addEventListener("abort", abandon);
  try {
    await onProgress(0, 1);
    const bytes = original === null ? undefined : await readFile(store, original);
    const options = { transport: runtime.transport, signal: outdated.signal, onProgress };
    await keep(services, source, await readInThread({ kind, name, url, bytes }, options));
  } catch (error) {
    if (outdated.signal.aborted) return store.now();
    throw error;
  } finally {
    lifetime.stopping.removeEventListener("abort", abandon);
  }
  // Begun now, so that no visitor waits for it. It logs its own failure.
  newestKnowledge(services, await currentWorkspace(services, source.workspace_id)).catch(() => undefined);
  return undefined;
}

async function keep({ store, settings }: Services, source: SourceRow, fresh: Reading): Promise<void> {
  const { id, workspace_id, name } = source;
  const fail = (db: Database, problems: SourceProblem[]): Promise<boolean> =>
    update(db, source, { status: "failed", problems: JSON.stringify(problems) });
  const hasFailed = fresh.passages === 0;
  if (hasFailed && fresh.problems.length === 0)
    fresh.problems.push({ document: name, reason: "it has no text under its headings." });
  const reading = source.kind === "url" ? await withLastGoodText(store, source, fresh) : fresh;
  // A reading that fails changes the passages only to drop pages that are gone.
  if (hasFailed && (source.kind !== "url" || reading.passages === source.passage_count)) {
    await fail(store.db, reading.problems);
    return;
  }
  const passages = reading.passages > 0 ? await writeBundle(store, workspace_id, reading.pieces) : null;
  await changeWorkspace(store, workspace_id, async (tx) => {
    const others = await tx
      .selectFrom("knowledge_sources")
      .select("characters")
      .where("workspace_id", "=", workspace_id)
      .where("id", "!=", id)
      .execute();
    const limit = settings.limits.knowledge_characters;
    if (others.reduce((sum, { characters }) => sum + characters, reading.characters) > limit) {
      await fail(tx, [
        { document: name, reason: `it would take the workspace past its limit of ${limit} characters of knowledge.` },
      ]);
      return release(store, tx, passages);
    }
    const kept = await update(tx, source, {
      status: hasFailed ? "failed" : "ready",
      passages,
      ...(source.kind !== "url" && { pages_read: 1 }),
      document_count: reading.documents,
      passage_count: reading.passages,
      characters: reading.characters,
      problems: JSON.stringify(reading.problems),
      read_at: hasFailed ? source.read_at : store.now(),
    });
    await release(store, tx, kept ? source.passages : passages);
  });
}

/** False when the source has been deleted, or a newer reading asked for. */
async function update(
  db: Database,
  { id, revision }: SourceRow,
  changes: Updateable<Tables["knowledge_sources"]>,
): Promise<boolean> {
  const query = db
    .updateTable("knowledge_sources")
    .set(changes)
    .where((row) => row.and({ id, revision }));
  return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
}
