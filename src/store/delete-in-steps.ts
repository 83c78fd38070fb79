import { setImmediate as nextLoop } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import type { Database } from "./database.js";
import type { Tables } from "./tables/index.js";

/** Rows that may be too many for one statement, since SQLite holds the event loop for as long as that takes. */
export interface ManyRows {
  table: keyof Tables;
  /** The primary key's columns. `id` when left out. */
  key?: string[];
  where: RawBuilder<unknown>;
  /** Fewer where rows are large. */
  atOnce?: number;
}

/** One step, for a task that runs again while this gives true. */
export async function deleteSome(
  db: Database,
  { table, key = ["id"], where, atOnce = 200 }: ManyRows,
): Promise<boolean> {
  const [name, columns] = [sql.table(table), sql.join(key.map((column) => sql.ref(column)))];
  // Another process may change a row between the two checks. `is true` keeps the planner from searching by the second.
  const { numAffectedRows } = await sql`
    delete from ${name}
    where (${columns}) in (select ${columns} from ${name} where ${where} limit ${atOnce}) and (${where}) is true
  `.execute(db);
  return Boolean(numAffectedRows);
}

export async function deleteInSteps(db: Database, rows: ManyRows): Promise<void> {
  while (await deleteSome(db, rows)) await nextLoop();
}
