import { sql } from "kysely";
import pg from "pg";
import type { Access, Tx } from "./database.js";
import { MIGRATIONS } from "./migrations/index.js";
import { StoreError } from "./store-error.js";

const CHANNEL = "splicebox";
const RECONNECT_MS = 500;
const LOCKS: Record<Access, string> = {
  server: "select pg_try_advisory_lock_shared(hashtext('splicebox.open')) as held",
  alone: "select pg_try_advisory_lock(hashtext('splicebox.open')) as held",
  beside: "select true as held",
};
/** Each process also holds a lock that is named after the format it knows. */
const FORMAT_LOCK = `splicebox.format.${MIGRATIONS.length}`;
const IN_USE = "Another Splicebox is using this database. Stop every server first.";
const UNDER_MAINTENANCE = "This database is being restored, or its key rotated. Start again when that has finished.";

export interface Session {
  channel: string;
  listen(receive: (message?: string) => void): void;
  close(): Promise<void>;
}

/** Whether a process has the database open that does not know this release's format. */
export async function hasOlderServer(tx: Tx): Promise<boolean> {
  // `pg_locks` gives the low 32 bits of an advisory lock's key as `objid`.
  const { rows } = await sql`
    select pid from pg_locks
    where locktype = 'advisory' and database = (select oid from pg_database where datname = current_database())
    group by pid
    having bool_or(objid = hashtext('splicebox.open')::oid) and not bool_or(objid = hashtext(${FORMAT_LOCK})::oid)
  `.execute(tx);
  return rows.length > 0;
}

/** The one long-lived connection of a process. It holds the lock that says who has the database open, and hears the feed. */
export async function openSession(
  config: pg.ClientConfig,
  access: Access,
  onError: (error: Error) => void,
): Promise<Session> {
  let receive: ((message?: string) => void) | undefined;
  let closed = false;

  async function connect(): Promise<pg.Client> {
    const next = new pg.Client(config).on("error", onError).on("notification", ({ payload }) => receive?.(payload));
    try {
      await next.connect();
      await next.query("select pg_advisory_lock_shared(hashtext($1))", [FORMAT_LOCK]);
      const { rows } = await next.query<{ held: boolean }>(LOCKS[access]);
      if (!rows[0]?.held) throw new StoreError(access === "alone" ? IN_USE : UNDER_MAINTENANCE);
      await next.query(`listen ${CHANNEL}`);
    } catch (error) {
      await next.end();
      throw error;
    }
    return next.once("end", reconnectSoon);
  }

  function reconnectSoon(): void {
    if (!closed) setTimeout(() => reconnect().catch(reconnectSoon), RECONNECT_MS).unref();
  }

  async function reconnect(): Promise<void> {
    client = await connect();
    if (closed) await client.end();
    else receive?.();
  }

  let client = await connect();
  return {
    channel: CHANNEL,
    listen(listener): void {
      receive = listener;
    },
    close(): Promise<void> {
      closed = true;
      return client.end();
    },
  };
}
