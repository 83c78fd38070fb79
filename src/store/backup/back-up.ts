import { createWriteStream, existsSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { listTables } from "../catalog.js";
import type { Backend, Database, StoreLocation } from "../database.js";
import { openExisting } from "../existing.js";
import { formatOf, refuseNewer } from "../migrate.js";
import { moveDurably, readKeyCheck } from "../secret-key.js";
import { explained, StoreError } from "../store-error.js";
import { BACKUP_VERSION, type Header } from "./format.js";
import { inSnapshot, rowsOf } from "./snapshot.js";

/** Told how many rows are done. */
export type RowProgress = (rows: number) => void;

const BATCH = { rows: 500, characters: 500_000 };

/** Writes every table to a new file, and gives the number of rows. It needs no key, and changes nothing. */
export async function backUp(location: StoreLocation, file: string, onProgress?: RowProgress): Promise<number> {
  if (existsSync(file)) throw new StoreError(`${file} already exists. Choose another name; it was left as it is.`);
  const backend = await openExisting(location, "beside");
  const partial = `${file}.${process.pid}.partial`;
  let total = 0;
  const counted = (rows: number): void => {
    total += rows;
    onProgress?.(total);
  };
  try {
    await inSnapshot(backend, (db) =>
      pipeline(
        linesOf(db, backend.kind, counted),
        createGzip({ level: 3, chunkSize: 256 * 1024 }),
        createWriteStream(partial, { mode: 0o600, flush: true }),
      ),
    );
    moveDurably(partial, file);
    return total;
  } catch (error) {
    const { syscall = "", message } = error as NodeJS.ErrnoException;
    if (!["open", "write", "fsync", "rename"].includes(syscall)) throw explained(error, location);
    throw new StoreError(`${file} cannot be written: ${message.replace(partial, file)}. No backup was made.`);
  } finally {
    if (existsSync(partial)) rmSync(partial);
    await backend.close();
  }
}

async function* linesOf(db: Database, kind: Backend["kind"], counted: (rows: number) => void): AsyncGenerator<string> {
  const format = await formatOf(db, kind);
  refuseNewer(format, "This data");
  const header: Header = {
    splicebox_backup: BACKUP_VERSION,
    format,
    created_at: new Date().toISOString(),
    key_check: (await readKeyCheck(db)) ?? "",
  };
  yield `${JSON.stringify(header)}\n`;

  let batch: string[] = [];
  let characters = 0;
  function takeBatch(): string {
    const line = `{"rows":[${batch.join()}]}\n`;
    counted(batch.length);
    batch = [];
    characters = 0;
    return line;
  }

  for (const table of await listTables(db, kind)) {
    if (table.name === "migrations") continue;
    yield `${JSON.stringify({ table })}\n`;
    for await (const row of rowsOf(db, kind, table)) {
      const text = JSON.stringify(row);
      characters += text.length;
      if (batch.push(text) === BATCH.rows || characters > BATCH.characters) yield takeBatch();
    }
    if (batch.length > 0) yield takeBatch();
  }
  yield '{"end":true}\n';
}
