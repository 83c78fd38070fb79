import type { Access, Backend, Database, Tx } from "./database.js";
import { Feed } from "./feed.js";
import { migrate } from "./migrate.js";
import { Scheduler } from "./scheduler.js";
import { checkKey, openVault } from "./secret-key.js";
import { transact } from "./transaction.js";
import type { Vault } from "./vault.js";

export interface StoreLocation {
  /** The data folder. */
  data: string;
  /** PostgreSQL, in place of the folder's SQLite file. */
  databaseUrl?: string;
  /** 64 hex digits. A data folder makes its own when there is none. */
  secretKey?: string;
}

export interface StoreOptions extends StoreLocation {
  access: Access;
  now?: () => number;
  /** Hears of trouble in the background, which the store itself recovers from. */
  onError?: (error: Error) => void;
}

export interface Store {
  kind: Backend["kind"];
  db: Database;
  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  vault: Vault;
  feed: Feed;
  scheduler: Scheduler;
  now(): number;
  close(): Promise<void>;
}

/** Connects, migrates and checks the key. Throws `StoreError` when it cannot. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { data, databaseUrl, secretKey, access, now = () => Date.now(), onError = () => {} } = options;
  if (databaseUrl || secretKey !== undefined) checkKey(secretKey, "SPLICEBOX_SECRET_KEY");
  const backend = databaseUrl
    ? await (await import("./postgres.js")).openPostgres(databaseUrl, access, onError)
    : await (await import("./sqlite.js")).openSqlite(data, access, now);
  const { kind, db } = backend;
  try {
    await migrate(backend);
    const vault = await openVault(db, secretKey, data);
    const scheduler = new Scheduler(backend, now, onError);
    return {
      kind,
      db,
      transaction: (work) => transact(db, work),
      vault,
      feed: new Feed(backend.relay),
      scheduler,
      now,
      close: backend.close,
    };
  } catch (error) {
    await backend.close();
    throw error;
  }
}
