import type { Selectable } from "kysely";
import type { Page, PageQuery } from "../../api/common.js";
import type { RevisionDetail, RevisionView, ToolView } from "../../api/tools.js";
import { changedFields, changesBetween } from "../../protocol/differences.js";
import type { Database } from "../../store/database.js";
import type { Tables } from "../../store/tables/index.js";
import type { Fields } from "../../tool/credential-places.js";
import type { Caller } from "../caller.js";
import { toPage } from "../page.js";
import { invalid, notFound } from "../problem.js";
import type { Services } from "../services.js";
import { updateTool } from "./save.js";
import { editorHostsOf, readToolRow } from "./stored-tool.js";

type Row = Selectable<Tables["tool_revisions"]>;

const NUMBER = /^[1-9]\d{0,14}$/;

/** Newest first. */
export async function listRevisions(
  db: Database,
  { workspaceId }: Caller,
  name: string,
  { cursor, limit }: PageQuery,
): Promise<Page<RevisionView>> {
  const { id, revision } = await readToolRow(db, workspaceId, name);
  if (cursor && !NUMBER.test(cursor)) throw invalid([{ path: "cursor", message: "Use the `next` of a page." }]);
  const rows = await db
    .selectFrom("tool_revisions")
    .selectAll()
    .where("tool_id", "=", id)
    .where("revision", "<", cursor ? Number(cursor) : revision + 1)
    .orderBy("revision", "desc")
    .limit(limit + 1)
    .execute();
  const views = rows.map((row, index) => showRevision(row, rows[index + 1]));
  return toPage(
    views,
    limit,
    (view) => String(view.revision),
    (view) => view,
  );
}

export async function compareRevision(
  db: Database,
  { workspaceId }: Caller,
  name: string,
  revision: string,
  against?: number,
): Promise<RevisionDetail> {
  const { id } = await readToolRow(db, workspaceId, name);
  const row = await readRevision(db, id, revision);
  const previous = row.revision > 1 ? await readRevision(db, id, row.revision - 1) : undefined;
  const other = against ? await readRevision(db, id, against) : previous;
  const definition = JSON.parse(row.definition);
  const changes = changesBetween(other ? JSON.parse(other.definition) : {}, definition);
  return { ...showRevision(row, previous), definition, changes, editor_hosts: editorHostsOf(row) };
}

/**
 * Saves an old definition as a new revision, with today's credentials. The tool stays paused or active. `fields` go over
 * it, as a retyped secret must.
 */
export async function restoreRevision(
  services: Services,
  caller: Caller,
  name: string,
  revision: string,
  fields: Fields,
): Promise<ToolView> {
  const { db } = services.store;
  const row = await readRevision(db, (await readToolRow(db, caller.workspaceId, name)).id, revision);
  const old = { definition: JSON.parse(row.definition), editorHosts: editorHostsOf(row) };
  return updateTool(services, caller, name, fields, old);
}

async function readRevision(db: Database, tool_id: string, revision: string | number): Promise<Row> {
  const query = db.selectFrom("tool_revisions").selectAll().where("tool_id", "=", tool_id);
  const row = NUMBER.test(`${revision}`) && (await query.where("revision", "=", Number(revision)).executeTakeFirst());
  if (!row) throw notFound("revision");
  return row;
}

function showRevision({ revision, author, created_at, definition }: Row, previous?: Row): RevisionView {
  const changed = previous ? changedFields(JSON.parse(previous.definition), JSON.parse(definition)) : [];
  return { revision, author, created_at: new Date(created_at).toISOString(), changed };
}
