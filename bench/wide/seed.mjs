import { sql } from "kysely";
import { firstIdAt } from "../../dist/store/ids.js";
import { openStore } from "../../dist/store/store.js";

export const CONVERSATIONS_OF_A_VISITOR = 5;

/** Multiplies the store's one conversation, and its one call's audit row, inside the database. */
export async function multiply({ folder, env }, { conversations, auditRows }) {
  const { SPLICEBOX_DATA: data = folder, SPLICEBOX_DATABASE_URL: databaseUrl, SPLICEBOX_SECRET_KEY: secretKey } = env;
  const { db, kind, close } = await openStore({
    data,
    databaseUrl,
    secretKey,
    access: "beside",
    onError: console.error,
  });

  async function copy(table, count, changes, where = "true") {
    const columns = Object.keys(await db.selectFrom(table).selectAll().limit(1).executeTakeFirstOrThrow());
    const statement = `
      with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n < ${count - 1})
      insert into ${table} (${columns}) select ${columns.map((name) => changes[name] ?? name)}
      from numbers cross join (select * from ${table} where ${where}) as sample`;
    await sql.raw(statement).execute(db);
  }
  const numbered = (text) => `${text} || (100000000 + n)`;
  const owned = { conversation_id: numbered("conversation_id"), id: numbered("id") };
  const visitor_id = `'visitor' || (n / ${CONVERSATIONS_OF_A_VISITOR})`;
  await copy("conversations", conversations, { id: owned.id, visitor_id, updated_at: "updated_at - n" });
  for (const table of ["messages", "history", "turns"]) await copy(table, conversations, owned);
  await sql`
    insert into visitor_addresses (conversation_id, address, workspace_id, verified)
    select id, visitor_id || '@example.com', workspace_id, 1 from conversations where visitor_id like 'visitor%'
  `.execute(db);

  const { id } = await db.selectFrom("audit").select("id").where("tool", "is not", null).executeTakeFirstOrThrow();
  const anHourAgo = firstIdAt(id.split("_")[0], Date.now() - 3_600_000);
  await copy("audit", auditRows, { id: numbered(`'${anHourAgo}'`) }, `id = '${id}'`);
  if (kind === "postgres") await sql`analyze`.execute(db);
  await close();
}
