import pg from "pg";
import type { Access } from "./database.js";
import { StoreError } from "./store-error.js";

const CHANNEL = "splicebox";
const RECONNECT_MS = 500;
const LOCKS: Record<Access, string> = {
  server: "select pg_try_advisory_lock_shared(hashtext('splicebox.open')) as held",
  alone: "select pg_try_advisory_lock(hashtext('splicebox.open')) as held",
  beside: "select true as held",
};
const IN_USE = "Another Splicebox is using this database. Stop every server first.";
const UNDER_MAINTENANCE = "This database is being restored, or its key rotated. Start again when that has finished.";

export interface Session {
  channel: string;
  listen(receive: (message?: string) => void): void;
  close(): Promise<void>;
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
