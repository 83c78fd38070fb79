import { sql } from "kysely";
import { type DataMigration, key, required } from "./columns.js";

export const clock: DataMigration = async (schema, tx) => {
  await schema
    .createTable("clock")
    .addColumn("id", "text", key)
    .addColumn("seen", "bigint", required)
    .addColumn("trusted", "bigint", required)
    .addColumn("unproven", "bigint")
    .addColumn("unproven_for", "bigint", required)
    .execute();
  // A server renews this task every ten minutes, so it tells when one last ran.
  await sql`
    insert into clock (id, seen, trusted, unproven_for)
    select 'clock', due_at, due_at, 0 from tasks where kind = 'retention' and id = 'all'
  `.execute(tx);
};
