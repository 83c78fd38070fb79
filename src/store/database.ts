import type { Kysely, Transaction } from "kysely";
import type { Tables } from "./tables/index.js";

export type Database = Kysely<Tables>;
export type Tx = Transaction<Tables>;

export interface StoreLocation {
  /** The data folder. */
  data: string;
  /** PostgreSQL, in place of the folder's SQLite file. */
  databaseUrl?: string;
  /** 64 hex digits. A data folder makes its own when there is none. */
  secretKey?: string;
}

/** `server` shares PostgreSQL with other servers, `alone` shares with none, and `beside` may run next to a server. */
export type Access = "server" | "alone" | "beside";

/** Carries feed messages between the processes that share a database. */
export interface Relay {
  /** Left out where a process can only learn that another has written something. */
  send?(db: Database, messages: string[]): Promise<void>;
  /** `receive` is called with nothing after a gap in which messages may have been lost. */
  listen(receive: (message?: string) => void): void;
}

/** Says "look at this task now". It may ring late, twice or never: the tasks table is what counts. */
export interface Alarm {
  set(tx: Tx, task: TaskKey, at: number): Promise<void>;
  start(ring: (task: TaskKey) => void): Promise<void>;
  stop(): Promise<void>;
}

export interface TaskKey {
  kind: string;
  id: string;
}

/** All that differs between SQLite and PostgreSQL. */
export interface Backend {
  kind: "sqlite" | "postgres";
  db: Database;
  alarm: Alarm;
  relay: Relay;
  /**
   * For bookkeeping that a power cut may undo: SQLite does not hold the event loop until it is on the disk. It still
   * outlives the process, and reaches the disk with the next ordinary commit. Inside `work`, query through `db` alone.
   */
  unsynced<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** Asked before an upgrade: whether a server of an earlier release still has the data open. */
  hasOlderServer(tx: Tx): Promise<boolean>;
  /** Queries that wait for a connection. */
  queued(): number;
  close(): Promise<void>;
}
