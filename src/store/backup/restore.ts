import { CompiledQuery } from "kysely";
import { listTables, type Table } from "../catalog.js";
import type { Backend, StoreLocation, Tx } from "../database.js";
import { formatOf, migrate, refuseNewer } from "../migrate.js";
import { unlock } from "../secret-key.js";
import { openBackend } from "../store.js";
import { explained, StoreError } from "../store-error.js";
import { revokeLeases } from "../task-leases.js";
import { transact } from "../transaction.js";
import type { RowProgress } from "./back-up.js";
import { BACKUP_VERSION, damaged, readEntries, readHeader, type Value } from "./format.js";

export interface RestoreOptions {
  /** Run in the same transaction, once the tables are up to date. */
  afterwards: ((tx: Tx, now: number) => Promise<void>)[];
  onProgress?: RowProgress;
}

export interface Restored {
  rows: number;
  /** When the backup was made. */
  createdAt: string;
  /** Tables that another program kept in the same database. */
  skipped: string[];
}

/** Fills an empty folder or database from a backup, wholly or not at all. */
export async function restore(location: StoreLocation, file: string, options: RestoreOptions): Promise<Restored> {
  const header = await readHeader(file);
  if (header.splicebox_backup !== BACKUP_VERSION) {
    throw new StoreError(`${file} was written by a newer Splicebox. Upgrade Splicebox; nothing was changed.`);
  }
  refuseNewer(header.format, file);
  unlock(location, header.key_check);

  const { db, kind, close } = await openBackend({ ...location, access: "alone" });
  try {
    return await transact(db, async (tx) => {
      if ((await formatOf(tx, kind)) > 0) {
        const place = kind === "sqlite" ? "folder" : "database";
        throw new StoreError(
          `This ${place} already holds Splicebox data. Restore into a new one; nothing was changed.`,
        );
      }
      // The rows go into tables as they were then, and are upgraded like any older database.
      await migrate(tx, kind, header.format);
      const filled = await fill(tx, kind, file, options.onProgress);
      await migrate(tx, kind);
      await revokeLeases(tx);
      for (const step of options.afterwards) await step(tx, Date.now());
      return { ...filled, createdAt: header.created_at };
    });
  } catch (error) {
    throw explained(error, location);
  } finally {
    await close();
  }
}

async function fill(
  tx: Tx,
  kind: Backend["kind"],
  file: string,
  onProgress?: RowProgress,
): Promise<Omit<Restored, "createdAt">> {
  const tables = await listTables(tx, kind);
  const skipped: string[] = [];
  let rows = 0;
  let table: Table | undefined;
  for await (const entry of readEntries(file)) {
    if ("table" in entry) {
      const { name, columns } = entry.table;
      const known = tables.find((other) => other.name === name);
      if (!known) skipped.push(name);
      else if (!columns.every((column) => known.columns.includes(column))) throw damaged(file);
      table = known && entry.table;
    } else if ("rows" in entry && table) {
      await tx.executeQuery(insertion(kind, table, entry.rows));
      rows += entry.rows.length;
      onProgress?.(rows);
    }
  }
  return { rows, skipped };
}

/** By hand, since building a query node for each value takes longer than storing it. The names are the database's own. */
function insertion(kind: Backend["kind"], { name, columns }: Table, rows: Value[][]): CompiledQuery {
  let count = 0;
  const mark = kind === "sqlite" ? (): string => "?" : (): string => `$${++count}`;
  const text = `insert into "${name}" ("${columns.join('","')}") values ${rows.map(() => `(${columns.map(mark)})`)}`;
  const values: Value[] = ([] as Value[]).concat(...rows);
  return CompiledQuery.raw(text, kind === "sqlite" ? values : values.map(withoutNul));
}

/** SQLite stores the NUL character and PostgreSQL cannot. */
function withoutNul(value: Value): Value {
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value;
}
