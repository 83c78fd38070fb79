import { key, type Migration, partOf, required } from "./columns.js";

export const access: Migration = async (schema) => {
  await schema
    .createTable("api_keys")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("name", "text", required)
    .addColumn("role", "text", required)
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("created_at", "bigint", required)
    .execute();
};
