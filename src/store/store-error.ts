import type { StoreLocation } from "./database.js";

/** The store cannot be used as asked. The message names the cause and the fix, and nothing was changed. */
export class StoreError extends Error {
  readonly code = "store_refused";
}

const ADVICE: [code: RegExp, advice: string][] = [
  [/^(?:SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT|EFBIG|53100)/, "The disk is full or failing: free some space."],
  [/^SQLITE_(?:NOTADB|CORRUPT)/, "The database file is damaged: restore a backup into an empty folder."],
  [/^(?:SQLITE_READONLY|SQLITE_CANTOPEN|EACCES|EPERM|EROFS)/, "This user must be able to write there."],
  [/^42P07/, "Give Splicebox a database of its own."],
  [/^42501/, "The user in --database-url must own the database."],
];

/** A driver's or the system's error, with where it happened and what to do. It never repeats the database's URL. */
export function explained(error: unknown, { data, databaseUrl }: StoreLocation): StoreError {
  if (error instanceof StoreError) return error;
  const { code = "", message }: NodeJS.ErrnoException = error instanceof AggregateError ? error.errors[0] : error;
  const [place, flag] = databaseUrl ? ["PostgreSQL", "--database-url"] : [`The data folder ${data}`, "--data"];
  const advice = ADVICE.find(([codes]) => codes.test(code))?.[1] ?? `Check ${flag}.`;
  return new StoreError(`${place} cannot be used: ${message}. ${advice}`, { cause: error });
}
