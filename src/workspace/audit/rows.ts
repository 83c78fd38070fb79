import { type Selectable, sql } from "kysely";
import type { Database } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";

export type AuditRow = Selectable<Tables["audit"]>;
export type NewRow = Pick<AuditRow, "id" | "workspace_id" | "time" | "kind"> & Partial<AuditRow>;

export const CHANGE = "change";

const NUMBERS = ["time", "status", "duration_ms"];
const TEXTS = "id workspace_id kind tool revision channel code request_id conversation_id actor action subject".split(
  " ",
);
const COLUMNS = [...NUMBERS, ...TEXTS] as (keyof AuditRow)[];

const VALUES = COLUMNS.map((name, at) => `cast(value ->> ${at} as ${NUMBERS.includes(name) ? "bigint" : "text"})`);
const ELEMENTS = { sqlite: "json_each", postgres: "json_array_elements" };

/**
 * Stores entries; one that is there already, as a write's is, gets its outcome. They travel as one JSON value, because
 * building a statement with a parameter for each field costs several times what storing them does.
 */
export async function storeRows(db: Database, kind: Store["kind"], rows: NewRow[]): Promise<void> {
  const json = JSON.stringify(rows.map((row) => COLUMNS.map((name) => row[name])));
  await sql`
    insert into audit (${sql.raw(COLUMNS.join())})
    select ${sql.raw(VALUES.join())} from ${sql.raw(ELEMENTS[kind])}(${json})
    where true
    on conflict (id) do update set code = excluded.code, status = excluded.status, duration_ms = excluded.duration_ms
  `.execute(db);
}

/** A workspace can be deleted while its entries wait, and must not take the rest of their batch with it. */
export async function ofLivingWorkspaces(db: Database, rows: NewRow[]): Promise<NewRow[]> {
  const ids = [...new Set(rows.map((row) => row.workspace_id))];
  const found = await db.selectFrom("workspaces").select("id").where("id", "in", ids).execute();
  const living = new Set(found.map(({ id }) => id));
  return rows.filter((row) => living.has(row.workspace_id));
}
