import { CompiledQuery, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type PgBoss from "pg-boss";
import type { Access, Alarm, Backend, TaskKey } from "./database.js";
import { hasOlderServer, openSession } from "./postgres-session.js";

const QUEUE = "splicebox";

/** A server that is cut off in the middle of a transaction must not keep its locks from the others. */
const SERVER_TIMEOUTS = { idle_in_transaction_session_timeout: 30_000 };

export async function openPostgres(url: string, access: Access, onError: (error: Error) => void): Promise<Backend> {
  const types = new pg.TypeOverrides();
  // Times and counts are 64-bit columns that fit a double, and SQLite gives them as numbers too.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const config = {
    connectionString: url,
    types,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    application_name: "splicebox",
  };

  const session = await openSession(config, access, onError);
  // A connection that the database drops reports it as an event, which would end the process if nobody listened.
  const pool = new pg.Pool({ ...config, max: 16, ...(access === "server" && SERVER_TIMEOUTS) })
    .on("error", onError)
    .on("connect", (client) => client.on("error", () => {}));
  const db: Backend["db"] = new Kysely({ dialect: new PostgresDialect({ pool }) });
  return {
    kind: "postgres",
    db,
    alarm: createBossAlarm(pool, onError),
    relay: {
      async send(to, messages): Promise<void> {
        await sql`select pg_notify(${session.channel}, unnest(${messages}::text[]))`.execute(to);
      },
      listen: session.listen,
    },
    unsynced: (work) => work(db),
    hasOlderServer,
    queued: () => pool.waitingCount,
    close: () => db.destroy().finally(session.close),
  };
}

/** Jobs hold only ids, so that pg-boss's own tables can be dropped or upgraded without losing anything. */
function createBossAlarm(pool: pg.Pool, onError: (error: Error) => void): Alarm {
  let boss: PgBoss | undefined;
  return {
    async set(tx, task, at): Promise<void> {
      if (!boss) return;
      const db = {
        executeSql: (text: string, values: unknown[]): Promise<{ rows: unknown[] }> =>
          tx.executeQuery(CompiledQuery.raw(text, values)),
      };
      await boss.send(QUEUE, task, { db, startAfter: new Date(at), retryLimit: 0, expireInSeconds: 30 });
    },
    async start(ring): Promise<void> {
      const { default: Boss } = await import("pg-boss");
      const starting = new Boss({
        db: { executeSql: (text, values) => pool.query(text, values) },
        schedule: false,
        archiveCompletedAfterSeconds: 60,
        deleteAfterMinutes: 5,
      }).on("error", onError);
      // Two servers that make pg-boss's tables at once can deadlock.
      await oneServerAtATime(pool, () => starting.start().then(() => starting.createQueue(QUEUE)));
      boss = starting;
      await boss.work<TaskKey>(QUEUE, { batchSize: 200, pollingIntervalSeconds: 0.5 }, async (jobs) => {
        for (const { data } of jobs) ring(data);
      });
    },
    stop: async () => boss?.stop({ graceful: false }),
  };
}

async function oneServerAtATime(pool: pg.Pool, work: () => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("select pg_advisory_lock(hashtext('splicebox.queue'))");
    await work();
  } finally {
    // Ending the connection frees the lock.
    client.release(true);
  }
}
