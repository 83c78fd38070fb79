import type { Access, Backend, Database, StoreLocation, Tx } from "./database.js";
import { Feed } from "./feed.js";
import { formatOf, migrate } from "./migrate.js";
import { MIGRATIONS } from "./migrations/index.js";
import { Scheduler, type TaskObserver } from "./scheduler.js";
import { keyOf, openVault } from "./secret-key.js";
import { explained, StoreError } from "./store-error.js";
import { transact } from "./transaction.js";
import { createTrustedTime } from "./trusted-time.js";
import type { Vault } from "./vault.js";

export interface StoreOptions extends StoreLocation {
  access: Access;
  /** Replaces both the system clock and the count of how long this process has run. */
  now?: () => number;
  /** Hears of trouble in the background, which the store itself recovers from. */
  onError?: (error: unknown) => void;
  onTask?: TaskObserver;
}

export interface Store extends Pick<Backend, "kind" | "unsynced" | "queued"> {
  db: Database;
  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  vault: Vault;
  feed: Feed;
  scheduler: Scheduler;
  now(): number;
  /** The time to delete old data by. It lags behind `now` after a jump of the clock. Not for use in a transaction. */
  trustedTime(): Promise<number>;
  close(): Promise<void>;
}

/** Connects, migrates and checks the key. Throws `StoreError` when it cannot. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { databaseUrl, secretKey, access, now = () => Date.now(), onError = () => {}, onTask } = options;
  if (databaseUrl || secretKey !== undefined) keyOf(options);
  const backend = await openBackend(options);
  const { kind, db, unsynced, queued } = backend;
  try {
    // Together, so that a start with the wrong key upgrades nothing.
    const vault = await transact(db, (tx) => upgrade(tx, backend).then(() => openVault(tx, options, access)));
    return {
      kind,
      db,
      transaction: (work) => transact(db, work),
      unsynced,
      queued,
      vault,
      feed: new Feed(backend.relay, onError),
      scheduler: new Scheduler(backend, { now, onError, onTask }),
      now,
      trustedTime: createTrustedTime(backend, { now, uptime: options.now ?? (() => performance.now()) }),
      close: backend.close,
    };
  } catch (error) {
    await backend.close();
    throw explained(error, options);
  }
}

/** An older server would go on writing rows without what the newer format adds, such as a visitor's addresses. */
async function upgrade(tx: Tx, { kind, hasOlderServer }: Backend): Promise<void> {
  if ((await formatOf(tx, kind)) < MIGRATIONS.length && (await hasOlderServer(tx))) {
    throw new StoreError(
      "This data needs an upgrade, and an older Splicebox is still using it. Stop every server first; nothing was changed.",
    );
  }
  await migrate(tx, kind);
}

/** The database as it is, with no migration and no key. */
export async function openBackend(options: StoreOptions): Promise<Backend> {
  const { data, databaseUrl, access, now = () => Date.now(), onError = () => {} } = options;
  try {
    return databaseUrl
      ? await (await import("./postgres.js")).openPostgres(databaseUrl, access, onError)
      : await (await import("./sqlite.js")).openSqlite(data, access, now);
  } catch (error) {
    throw explained(error, options);
  }
}
