import type { Updateable } from "kysely";
import type { SourceProblem } from "../../api/knowledge.js";
import type { Database, Tx } from "../../store/database.js";
import type { Tables } from "../../store/tables/index.js";
import { readFile, release, writeBundle, writeFile } from "../bundles.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { changeWorkspace } from "../settings/workspace.js";
import { withLastGoodText } from "./last-good-text.js";
import { newestKnowledge } from "./live-index.js";
import { type Reading, readInThread } from "./reader.js";
import { EMBED_TASK, type SourceRow } from "./stored-source.js";

type Changes = Updateable<Tables["knowledge_sources"]>;

const HOUR_MS = 3_600_000;

/**
 * Reads a source that is waiting, is due by its schedule, or whose reader died, and gives the time of its next reading.
 * Its last passages serve until there are new ones.
 */
export async function readSource(services: Services, id: string): Promise<number | undefined> {
  const { store, runtime, lifetime } = services;
  const source = await store.db.selectFrom("knowledge_sources").selectAll().where("id", "=", id).executeTakeFirst();
  if (!source) return undefined;
  const { kind, name, url, original, visits, status, refresh_hours } = source;
  const isScheduled = status !== "queued" && status !== "reading";
  if (isScheduled && refresh_hours === 0) return undefined;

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
    const lastVisits = visits === null ? undefined : await readFile(store, visits);
    const input = { kind, name, url, bytes, crawl: source.crawl === 1, lastVisits, now: store.now(), isScheduled };
    await keep(services, source, await readInThread(input, options));
  } catch (error) {
    if (outdated.signal.aborted) return store.now();
    throw error;
  } finally {
    lifetime.stopping.removeEventListener("abort", abandon);
  }
  // Begun now, so that no visitor waits for it. It logs its own failure.
  newestKnowledge(services, await currentWorkspace(services, source.workspace_id)).catch(() => undefined);
  return refresh_hours > 0 ? store.now() + refresh_hours * HOUR_MS : undefined;
}

async function keep({ store, settings }: Services, source: SourceRow, fresh: Reading): Promise<void> {
  const { id, workspace_id, name } = source;
  const fail = (db: Database, problems: SourceProblem[]): Promise<boolean> =>
    update(db, source, { status: "failed", problems: JSON.stringify(problems) });
  const reading = await withLastGoodText(store, source, fresh);
  const hasFailed = reading.isEmpty;
  if (hasFailed && reading.problems.length === 0)
    reading.problems.push({ document: name, reason: "it has no text but a menu of links." });
  const isSame = fresh.passages === 0 && reading.passages === source.passage_count;
  // A reading that fails changes the passages only to drop pages that are gone.
  if (hasFailed && (source.kind !== "url" || isSame)) {
    await fail(store.db, reading.problems);
    return;
  }

  // Visits speak for the text that was read with them, which a failed reading does not keep.
  const visits =
    reading.visits && !hasFailed ? await writeFile(store, workspace_id, Buffer.from(reading.visits)) : null;
  async function save(tx: Tx, changes: Changes): Promise<boolean> {
    const embeds = settings.embedder && (!isSame || (source.embedded_count ?? Infinity) < source.passage_count);
    const kept = await update(tx, source, {
      ...changes,
      status: hasFailed ? "failed" : embeds ? "embedding" : "ready",
      visits,
      problems: JSON.stringify(reading.problems),
      read_at: hasFailed ? source.read_at : store.now(),
    });
    if (embeds) await store.scheduler.wake(tx, EMBED_TASK, id);
    await release(store, tx, kept ? source.visits : visits);
    return kept;
  }
  // The index, and the answers that were cached from it, stay as they are.
  if (isSame) return void (await store.transaction((tx) => save(tx, {})));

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
      return release(store, tx, passages, visits);
    }
    const kept = await save(tx, {
      passages,
      ...(source.kind !== "url" && { pages_read: 1 }),
      document_count: reading.documents,
      passage_count: reading.passages,
      embedded_count: settings.embedder && !hasFailed ? 0 : null,
      characters: reading.characters,
    });
    await release(store, tx, kept ? source.passages : passages);
  });
}

/** False when the source has been deleted, or a newer reading asked for. */
async function update(db: Database, { id, revision }: SourceRow, changes: Changes): Promise<boolean> {
  const query = db
    .updateTable("knowledge_sources")
    .set(changes)
    .where((row) => row.and({ id, revision }));
  return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
}
