import { sql } from "kysely";
import { listTables } from "./catalog.js";
import type { Backend, Database, Tx } from "./database.js";
import { MIGRATIONS } from "./migrations/index.js";
import { StoreError } from "./store-error.js";

/** How many migrations this database has had. */
export async function formatOf(db: Database, kind: Backend["kind"]): Promise<number> {
  const table = (await listTables(db, kind)).find(({ name }) => name === "migrations");
  if (!table) return 0;
  if (table.columns.join() !== "version") {
    throw new StoreError("This database belongs to another program. Give Splicebox one of its own.");
  }
  return (await db.selectFrom("migrations").select("version").execute()).length;
}

export function refuseNewer(format: number, what: string): void {
  if (format <= MIGRATIONS.length) return;
  const versions = `format ${format}, and this one knows ${MIGRATIONS.length}`;
  throw new StoreError(
    `${what} was written by a newer Splicebox (${versions}). Upgrade Splicebox; nothing was changed.`,
  );
}

/** Brings the tables up to a format, all or nothing. Kysely's own migrator uses no transaction on SQLite. */
export async function migrate(tx: Tx, kind: Backend["kind"], target: number = MIGRATIONS.length): Promise<void> {
  if (kind === "postgres") await sql`select pg_advisory_xact_lock(hashtext('splicebox.migrate'))`.execute(tx);
  const format = await formatOf(tx, kind);
  refuseNewer(format, "This data");
  if (format === 0) {
    await tx.schema
      .createTable("migrations")
      .addColumn("version", "bigint", (column) => column.primaryKey())
      .execute();
  }
  for (const [index, migration] of MIGRATIONS.slice(format, target).entries()) {
    await migration(tx.schema, tx);
    await tx
      .insertInto("migrations")
      .values({ version: format + index + 1 })
      .execute();
  }
}
