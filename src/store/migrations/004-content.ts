import type { CreateTableBuilder, SchemaModule } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

function definitions(schema: SchemaModule, table: string): CreateTableBuilder<string, string> {
  return schema
    .createTable(table)
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("name", "text", required)
    .addColumn("definition", "text", required)
    .addColumn("updated_at", "bigint", required)
    .addUniqueConstraint(`${table}_name`, ["workspace_id", "name"]);
}

export const content: Migration = async (schema) => {
  await definitions(schema, "agents")
    .addColumn("public_id", "text", (column) => column.notNull().unique())
    .addColumn("sealed", "text", required)
    .execute();
  await definitions(schema, "screens").execute();
  await definitions(schema, "events").execute();
  await schema
    .createTable("knowledge_sources")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("kind", "text", required)
    .addColumn("name", "text", required)
    .addColumn("url", "text")
    .addColumn("revision", "bigint", required)
    .addColumn("original", "text")
    .addColumn("passages", "text")
    .addColumn("status", "text", required)
    .addColumn("pages_read", "bigint", required)
    .addColumn("pages_found", "bigint", required)
    .addColumn("document_count", "bigint", required)
    .addColumn("passage_count", "bigint", required)
    .addColumn("characters", "bigint", required)
    .addColumn("problems", "text", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("read_at", "bigint")
    .execute();
  await schema.createIndex("knowledge_workspace").on("knowledge_sources").columns(["workspace_id", "id"]).execute();
  await schema
    .createTable("pieces")
    .addColumn("bundle", "text", required)
    .addColumn("position", "bigint", required)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("content", "text", required)
    .addPrimaryKeyConstraint("pieces_key", ["bundle", "position"])
    .execute();
  await schema
    .createTable("knowledge_vectors")
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("digest", "text", required)
    .addColumn("model", "text", required)
    .addColumn("vector", "text", required)
    .addPrimaryKeyConstraint("knowledge_vectors_key", ["workspace_id", "digest", "model"])
    .execute();
  await schema
    .createTable("webhooks")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("url", "text", required)
    .addColumn("events", "text")
    .addColumn("enabled", "bigint", required)
    .addColumn("sealed", "text", required)
    .addColumn("created_at", "bigint", required)
    .execute();
  await schema.createIndex("webhooks_workspace").on("webhooks").columns(["workspace_id", "id"]).execute();
  await schema
    .createTable("deliveries")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("webhook_id", "text", partOf("webhooks"))
    .addColumn("conversation_id", "text")
    .addColumn("event", "text", required)
    .addColumn("payload", "text", required)
    .addColumn("status", "text", required)
    .addColumn("attempts", "bigint", required)
    .addColumn("due_at", "bigint")
    .addColumn("http_status", "bigint")
    .addColumn("error", "text")
    .addColumn("created_at", "bigint", required)
    .execute();
  await schema.createIndex("deliveries_due").on("deliveries").columns(["webhook_id", "due_at"]).execute();
  await schema.createIndex("deliveries_workspace").on("deliveries").columns(["workspace_id", "id"]).execute();
  await schema.createIndex("deliveries_status").on("deliveries").columns(["workspace_id", "status", "id"]).execute();
  await schema.createIndex("deliveries_conversation").on("deliveries").column("conversation_id").execute();
};
