import { key, type Migration, partOf, required } from "./columns.js";

export const tools: Migration = async (schema) => {
  await schema
    .createTable("audit")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("time", "bigint", required)
    .addColumn("kind", "text", required)
    .addColumn("tool", "text")
    .addColumn("revision", "text")
    .addColumn("channel", "text")
    .addColumn("code", "text")
    .addColumn("status", "bigint")
    .addColumn("duration_ms", "bigint")
    .addColumn("request_id", "text")
    .addColumn("conversation_id", "text")
    .addColumn("actor", "text")
    .addColumn("action", "text")
    .addColumn("subject", "text")
    .execute();
  await schema.createIndex("audit_workspace").on("audit").columns(["workspace_id", "id"]).execute();
};
