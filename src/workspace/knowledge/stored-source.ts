import type { Selectable } from "kysely";
import type { Page, PageQuery } from "../../api/common.js";
import type { SourceDetail, SourceView } from "../../api/knowledge.js";
import type { Database } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import { readFile } from "../bundles.js";
import { toPage } from "../page.js";
import { notFound } from "../problem.js";

export type SourceRow = Selectable<Tables["knowledge_sources"]>;

export const READ_TASK = "knowledge.read";
export const EMBED_TASK = "knowledge.embed";

/** Oldest first. */
export async function listSources(
  db: Database,
  workspaceId: string,
  { cursor = "", limit }: PageQuery,
): Promise<Page<SourceView>> {
  const own = db.selectFrom("knowledge_sources").selectAll().where("workspace_id", "=", workspaceId);
  const rows = await own
    .where("id", ">", cursor)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, ({ id }) => id, showSource);
}

export async function readSourceRow(db: Database, workspace_id: string, id: string): Promise<SourceRow> {
  const row = await db
    .selectFrom("knowledge_sources")
    .selectAll()
    .where((row) => row.and({ workspace_id, id }))
    .executeTakeFirst();
  if (!row) throw notFound("knowledge source");
  return row;
}

export async function sourceDetail(store: Store, workspaceId: string, id: string): Promise<SourceDetail> {
  const row = await readSourceRow(store.db, workspaceId, id);
  const text = row.kind === "text" && row.original ? (await readFile(store, row.original)).toString() : undefined;
  return { ...showSource(row), revision: row.revision, text };
}

export function showSource(row: SourceRow): SourceView {
  const { id, kind, name, url, status, characters, read_at } = row;
  return {
    id,
    kind,
    name,
    url,
    crawl: row.crawl === 1,
    refresh_hours: row.refresh_hours,
    status,
    progress:
      status === "embedding"
        ? { done: row.embedded_count ?? 0, total: row.passage_count }
        : { done: row.pages_read, total: row.pages_found },
    documents: row.document_count,
    passages: row.passage_count,
    embedded: row.embedded_count,
    characters,
    problems: JSON.parse(row.problems),
    created_at: new Date(row.created_at).toISOString(),
    read_at: read_at === null ? null : new Date(read_at).toISOString(),
  };
}
