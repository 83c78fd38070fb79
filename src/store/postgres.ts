import { CompiledQuery, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import PgBoss from "pg-boss";
import type { Access, Alarm, Backend, TaskKey } from "./database.js";
import { openSession } from "./postgres-session.js";
import { StoreError } from "./store-error.js";

const QUEUE = "splicebox";

export async function openPostgres(url: string, access: Access, onError: (error: Error) => void): Promise<Backend> {
  const types = new pg.TypeOverrides();
  // Times and counts are 64-bit columns that fit a double, and SQLite gives them as numbers too.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const config = {
    connectionString: url,
    types,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    application_name: "splicebox",
  };

  const session = await openSession(config, access, onError).catch((error: Error) => {
    if (error instanceof StoreError) throw error;
    const { message } = error instanceof AggregateError ? error.errors[0] : error;
    throw new StoreError(`PostgreSQL cannot be reached: ${message}. Check --database-url.`);
  });
  // A connection that the database drops reports it as an event, which would end the process if nobody listened.
  const pool = new pg.Pool({ ...config, max: 16 })
    .on("error", onError)
    .on("connect", (client) => client.on("error", () => {}));
  const db: Backend["db"] = new Kysely({ dialect: new PostgresDialect({ pool }) });
  return {
    kind: "postgres",
    db,
    alarm: createBossAlarm(pool, onError),
    relay: {
      async send(to, message): Promise<void> {
        await sql`select pg_notify(${session.channel}, ${message})`.execute(to);
      },
      listen: session.listen,
    },
    close: () => db.destroy().finally(session.close),
  };
}

/** Jobs hold only ids, so that pg-boss's own tables can be dropped or upgraded without losing anything. */
function createBossAlarm(pool: pg.Pool, onError: (error: Error) => void): Alarm {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schedule: false,
    archiveCompletedAfterSeconds: 60,
    deleteAfterMinutes: 5,
  });
  boss.on("error", onError);
  let started = false;
  return {
    async set(tx, task, at): Promise<void> {
      if (!started) return;
      const db = {
        executeSql: (text: string, values: unknown[]): Promise<{ rows: unknown[] }> =>
          tx.executeQuery(CompiledQuery.raw(text, values)),
      };
      await boss.send(QUEUE, task, { db, startAfter: new Date(at), retryLimit: 0, expireInSeconds: 30 });
    },
    async start(ring): Promise<void> {
      await boss.start();
      await boss.createQueue(QUEUE);
      started = true;
      await boss.work<TaskKey>(QUEUE, { batchSize: 200, pollingIntervalSeconds: 0.5 }, async (jobs) => {
        for (const { data } of jobs) ring(data);
      });
    },
    stop: () => boss.stop({ graceful: false }),
  };
}
