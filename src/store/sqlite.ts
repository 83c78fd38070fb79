import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";
import type { Access, Alarm, Backend, Relay, TaskKey } from "./database.js";
import { StoreError } from "./store-error.js";
import { afterCommit } from "./transaction.js";

export const DATABASE_FILE = "splicebox.db";

const BUSY_MS = 5000;
const PRAGMAS = ["synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "journal_size_limit = 67108864"];

/** Anything further off is left to the sweep. */
const LONGEST_TIMER_MS = 60_000;

/** How often a process looks whether another one, such as a command, has written. */
const WATCH_MS = 100;

export async function openSqlite(folder: string, access: Access, now: () => number): Promise<Backend> {
  const open = await loadDriver();
  const isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  // The default folder is in the working directory, which is often a repository, and it will hold the key.
  if (isNew) writeFileSync(join(folder, ".gitignore"), "*\n");
  const lock = access === "beside" ? undefined : lockFolder(open, folder);
  const file = join(folder, DATABASE_FILE);
  let database: Sqlite.Database | undefined;
  try {
    // SQLite gives its journal files the mode of this one.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
    database = new open(file, { timeout: BUSY_MS });
    await useWriteAheadLog(database);
    for (const pragma of PRAGMAS) database.pragma(pragma);
    const db: Backend["db"] = new Kysely({ dialect: new SqliteDialect({ database: withStatementCache(database) }) });
    return {
      kind: "sqlite",
      db,
      alarm: createTimers(now),
      relay: watchOtherWriters(database),
      unsynced: unsyncedOn(db, database),
      hasOlderServer: async () => !lock && isLocked(open, folder),
      queued: () => 0,
      close: () => db.destroy().finally(release),
    };
  } catch (error) {
    release();
    throw error;
  }

  function release(): void {
    database?.close();
    lock?.close();
  }
}

/** When two processes switch a new file at once, SQLite fails one of them instead of letting it wait. */
async function useWriteAheadLog(database: Sqlite.Database, tries = 5): Promise<void> {
  try {
    database.pragma("journal_mode = WAL");
  } catch (error) {
    if (!isBusy(error) || tries === 1) throw error;
    await pause(50);
    await useWriteAheadLog(database, tries - 1);
  }
}

function isBusy(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "SQLITE_BUSY";
}

async function loadDriver(): Promise<typeof Sqlite> {
  try {
    const { default: driver } = await import("better-sqlite3");
    new driver(":memory:").close();
    return driver;
  } catch {
    throw new StoreError(
      "SQLite's driver is missing, or was built for another Node. Run `npm rebuild better-sqlite3`; if npm left it out, install Python, make and a C++ compiler, then Splicebox again. Or use --database-url.",
    );
  }
}

/** The system drops a file lock when its process ends, however it ends, so no stale lock is ever left. */
function lockFolder(open: typeof Sqlite, folder: string): Sqlite.Database {
  const lock = new open(join(folder, "server.lock"), { timeout: 0 });
  try {
    return lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock.close();
    if (!isBusy(error)) throw error;
    throw new StoreError(`Another Splicebox is using ${folder}. Stop it, or choose another folder with --data.`);
  }
}

function isLocked(open: typeof Sqlite, folder: string): boolean {
  try {
    lockFolder(open, folder).close();
    return false;
  } catch (error) {
    if (error instanceof StoreError) return true;
    throw error;
  }
}

function withStatementCache(database: Sqlite.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    maxSize: 1_000_000,
    sizeCalculation: (_statement, sql) => sql.length,
    // A transaction that only later asks for the write lock fails at once if another process has it, instead of waiting.
    memoMethod: (sql) => database.prepare(sql === "begin" ? "begin immediate" : sql),
  });
  // SQLite rolls back by itself when the disk is full, and a second rollback would hide that error behind its own.
  const nothing = database.prepare("select 1");
  return {
    close: () => database.close(),
    prepare: (sql) => (sql === "rollback" && !database.inTransaction ? nothing : statements.memo(sql)),
  };
}

/** The one connection is held meanwhile, so no other commit runs under the weaker setting. */
function unsyncedOn(db: Backend["db"], database: Sqlite.Database): Backend["unsynced"] {
  return (work) =>
    db.connection().execute(async (held) => {
      database.exec("pragma synchronous = NORMAL");
      try {
        return await work(held);
      } finally {
        database.exec("pragma synchronous = FULL");
      }
    });
}

/** SQLite carries no messages between processes, but its `data_version` changes when another one commits. */
function watchOtherWriters(database: Sqlite.Database): Relay {
  return {
    listen(receive): void {
      const version = database.prepare("pragma data_version").pluck();
      let last = version.get();
      const timer = setInterval(() => {
        if (!database.open) return clearInterval(timer);
        const before = last;
        try {
          last = version.get();
        } catch {
          // The database is busy or failing. Queries report that, and the next look catches up.
        }
        if (last !== before) receive();
      }, WATCH_MS).unref();
    },
  };
}

function createTimers(now: () => number): Alarm {
  let ring: ((task: TaskKey) => void) | undefined;
  return {
    async set(tx, task, at): Promise<void> {
      if (at - now() < LONGEST_TIMER_MS) afterCommit(tx, () => setTimeout(() => ring?.(task), at - now() + 1).unref());
    },
    async start(listener): Promise<void> {
      ring = listener;
    },
    async stop(): Promise<void> {
      ring = undefined;
    },
  };
}
