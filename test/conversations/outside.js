import { join } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { onTestFinished } from "vitest";

/** A server's database as its operator can reach it, which lets a test stop the server at a step of its choice. */
export async function openDatabase({ data, databaseUrl }) {
  const query = databaseUrl ? await postgres(databaseUrl) : sqlite(join(data, "splicebox.db"));
  const triggers = [];
  if (databaseUrl)
    await query("create function refuse() returns trigger language plpgsql as $$begin raise 'refused'; end$$");
  return {
    query,
    /** Such a row cannot be inserted, so the server gets no further than the step before. */
    async refuse(table, when) {
      const name = `refuse_${triggers.length}`;
      const action = databaseUrl ? "execute function refuse()" : "begin select raise(abort, 'refused'); end";
      await query(`create trigger ${name} before insert on ${table} for each row when (${when}) ${action}`);
      triggers.push(databaseUrl ? `${name} on ${table}` : name);
    },
    async allowAll() {
      for (const trigger of triggers.splice(0)) await query(`drop trigger ${trigger}`);
    },
    /** Spares the wait for a dead server's leases, and for tasks that are due later. */
    skipWaits: (which = "true") => query(`update tasks set due_at = 0, held_until = 0 where ${which}`),
  };
}

function sqlite(file) {
  const database = new Sqlite(file, { timeout: 20_000 });
  onTestFinished(() => database.close());
  return async (text) => {
    const statement = database.prepare(text);
    return statement.reader ? statement.all() : statement.run();
  };
}

async function postgres(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return async (text) => (await client.query(text)).rows;
}
