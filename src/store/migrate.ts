import { sql } from "kysely";
import type { Backend } from "./database.js";
import { MIGRATIONS } from "./migrations/index.js";
import { StoreError } from "./store-error.js";
import { transact } from "./transaction.js";

/** Brings the tables up to date in one transaction. Kysely's own migrator uses none on SQLite. */
export function migrate({ db, kind }: Backend): Promise<void> {
  return transact(db, async (tx) => {
    if (kind === "postgres") await sql`select pg_advisory_xact_lock(hashtext('splicebox.migrate'))`.execute(tx);
    await tx.schema
      .createTable("migrations")
      .ifNotExists()
      .addColumn("version", "integer", (column) => column.primaryKey())
      .execute();
    const applied = await tx.selectFrom("migrations").select("version").execute();
    if (applied.length > MIGRATIONS.length) {
      const versions = `format ${applied.length}, and this one knows ${MIGRATIONS.length}`;
      throw new StoreError(
        `This data was written by a newer Splicebox (${versions}). Upgrade Splicebox; nothing was changed.`,
      );
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < applied.length) continue;
      await migration(tx.schema);
      await tx
        .insertInto("migrations")
        .values({ version: index + 1 })
        .execute();
    }
  });
}
