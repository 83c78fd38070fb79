import { key, type Migration, required } from "./columns.js";

export const core: Migration = async (schema) => {
  await schema.createTable("meta").addColumn("id", "text", key).addColumn("sealed", "text", required).execute();
  await schema
    .createTable("tasks")
    .addColumn("kind", "text", required)
    .addColumn("id", "text", required)
    .addColumn("due_at", "bigint", required)
    .addColumn("wakes", "bigint", required)
    .addColumn("holder", "text")
    .addColumn("held_until", "bigint", required)
    .addPrimaryKeyConstraint("tasks_key", ["kind", "id"])
    .execute();
  await schema.createIndex("tasks_due").on("tasks").columns(["kind", "due_at"]).execute();
  await schema
    .createTable("rate_limits")
    .addColumn("key", "text", key)
    .addColumn("uses", "bigint", required)
    .addColumn("resets_at", "bigint", required)
    .execute();
  await schema.createIndex("rate_limits_lapse").on("rate_limits").column("resets_at").execute();
  await schema
    .createTable("workspaces")
    .addColumn("id", "text", key)
    .addColumn("name", "text", required)
    .addColumn("plan", "text", required)
    .addColumn("settings", "text", required)
    .addColumn("version", "bigint", required)
    .addColumn("created_at", "bigint", required)
    .execute();
};
