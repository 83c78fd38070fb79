import { sql } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

export const tools: Migration = async (schema) => {
  await schema
    .createTable("tools")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("name", "text", required)
    .addColumn("revision", "bigint", required)
    .addColumn("definition", "text", required)
    .addColumn("sealed", "text", required)
    .addColumn("updated_at", "bigint", required)
    .addColumn("updated_by", "text", required)
    .addUniqueConstraint("tools_name", ["workspace_id", "name"])
    .execute();
  await schema
    .createTable("tool_revisions")
    .addColumn("tool_id", "text", partOf("tools"))
    .addColumn("revision", "bigint", required)
    .addColumn("definition", "text", required)
    .addColumn("author", "text", required)
    .addColumn("created_at", "bigint", required)
    .addPrimaryKeyConstraint("tool_revisions_key", ["tool_id", "revision"])
    .execute();
  await schema
    .createTable("secrets")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("name", "text", required)
    .addColumn("hosts", "text", required)
    .addColumn("sealed", "text", required)
    .addColumn("updated_at", "bigint", required)
    .addUniqueConstraint("secrets_name", ["workspace_id", "name"])
    .execute();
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
  for (const column of ["tool", "kind", "channel", "code", "conversation_id", "action"]) {
    await schema
      .createIndex(`audit_${column}`)
      .on("audit")
      .columns(["workspace_id", column, "id"])
      .where(sql.ref(column), "is not", null)
      .execute();
  }
  await schema
    .createIndex("audit_failed")
    .on("audit")
    .columns(["workspace_id", "id"])
    .where(sql.ref("code"), "is not", null)
    .execute();
  await schema
    .createIndex("audit_status")
    .on("audit")
    .columns(["workspace_id", "status", "id"])
    .where(sql.ref("status"), "<>", sql.lit(200))
    .execute();
  await schema
    .createTable("call_counts")
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("step", "text", required)
    .addColumn("tool", "text", required)
    .addColumn("start", "bigint", required)
    .addColumn("code", "text", required)
    .addColumn("band", "bigint", required)
    .addColumn("calls", "bigint", required)
    .addPrimaryKeyConstraint("call_counts_key", ["workspace_id", "step", "tool", "start", "code", "band"])
    .execute();
  await schema.createIndex("call_counts_age").on("call_counts").column("start").execute();
};
