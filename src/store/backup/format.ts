import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Table } from "../catalog.js";
import { StoreError } from "../store-error.js";

/** A backup is gzipped JSON, one value a line: a header, each table followed by batches of its rows, and an end. */
export interface Header {
  splicebox_backup: number;
  /** How many migrations the data has had. */
  format: number;
  created_at: string;
  key_check: string;
}

export type Value = string | number | null;
export type Entry = { table: Table } | { rows: Value[][] } | { end: true };

export const BACKUP_VERSION = 1;

const OPENING = '{"splicebox_backup":';

export async function readHeader(file: string): Promise<Header> {
  for await (const header of valuesIn(file)) return header as Header;
  throw damaged(file);
}

/** Throws at the latest after the last entry, when gzip's checksum is known: commit nothing before that. */
export async function* readEntries(file: string): AsyncGenerator<Entry> {
  let ended = false;
  for await (const entry of valuesIn(file)) {
    ended = "end" in entry;
    if (!("splicebox_backup" in entry)) yield entry;
  }
  if (!ended) throw damaged(file);
}

async function* valuesIn(file: string): AsyncGenerator<Header | Entry> {
  // Whoever iterates gets the error.
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {}).setEncoding("utf8");
  let line = "";
  let isFirst = true;
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      if (isFirst && !chunk.startsWith(OPENING)) throw damaged(file);
      isFirst = false;
      const [more, ...others] = chunk.split("\n");
      line += more;
      for (const next of others) {
        yield JSON.parse(line);
        line = next;
      }
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new StoreError(`${file} cannot be read (${code}).`) : damaged(file);
  }
}

export function damaged(file: string): StoreError {
  return new StoreError(`${file} is damaged, cut short, or no Splicebox backup. Nothing was restored.`);
}
