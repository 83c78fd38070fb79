import { sql } from "kysely";
import type { Table } from "../catalog.js";
import type { Backend, Database } from "../database.js";
import type { Value } from "./format.js";

const BEGIN = { sqlite: "begin deferred", postgres: "begin isolation level repeatable read read only" };
const FETCH_AT_ONCE = 250;

/** All that `read` sees is as it was at one moment, and nobody who writes meanwhile waits for it. */
export function inSnapshot<Result>({ db, kind }: Backend, read: (db: Database) => Promise<Result>): Promise<Result> {
  return db.connection().execute(async (connection) => {
    await sql.raw(BEGIN[kind]).execute(connection);
    try {
      return await read(connection);
    } finally {
      await sql`rollback`.execute(connection);
    }
  });
}

/** A table's rows, never all in memory. */
export async function* rowsOf(db: Database, kind: Backend["kind"], { name, columns }: Table): AsyncGenerator<Value[]> {
  type Row = Record<string, Value>;
  const all = db.selectFrom(sql<Row>`${sql.id(name)}`.as("source")).selectAll();
  const valuesOf = (row: Row): Value[] => columns.map((column) => row[column] ?? null);
  if (kind === "sqlite") {
    for await (const row of all.stream()) yield valuesOf(row);
    return;
  }
  await sql`declare backup no scroll cursor for ${all}`.execute(db);
  for (let more = true; more; ) {
    const { rows } = await sql<Row>`fetch ${sql.lit(FETCH_AT_ONCE)} from backup`.execute(db);
    for (const row of rows) yield valuesOf(row);
    more = rows.length === FETCH_AT_ONCE;
  }
  await sql`close backup`.execute(db);
}
