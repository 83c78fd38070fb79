import { type CreateIndexBuilder, sql } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

const inbound: Migration = async (schema) => {
  await schema
    .createTable("channel_events")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("kind", "text", required)
    .addColumn("agent_id", "text", required)
    .addColumn("lane", "text")
    .addColumn("position", "text", required)
    .addColumn("sealed", "text")
    .addColumn("voided", "bigint", required)
    .addColumn("received_at", "bigint", required)
    .execute();
  const index = (name: string): CreateIndexBuilder => schema.createIndex(`channel_events_${name}`).on("channel_events");
  await index("waiting").columns(["lane", "position"]).where(sql.ref("lane"), "is not", null).execute();
  await index("latest").columns(["workspace_id", "kind", "received_at"]).execute();
  await index("age").column("received_at").execute();
  await schema
    .createTable("attachments")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("message_id", "text", required)
    .addColumn("name", "text", required)
    .addColumn("source", "text")
    .addColumn("bundle", "text")
    .execute();
  await schema.createIndex("attachments_conversation").on("attachments").column("conversation_id").execute();
  await schema.createIndex("attachments_bundle").on("attachments").column("bundle").execute();
};

const outbound: Migration = async (schema) => {
  await schema
    .createTable("peers")
    .addColumn("id", "text", (column) => partOf("conversations")(column).primaryKey())
    .addColumn("route", "text", required)
    .addColumn("heard_at", "bigint", required)
    .addColumn("written_at", "bigint")
    .execute();
  await schema
    .createTable("sends")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("seq", "bigint", required)
    .addColumn("message_id", "text", required)
    .addColumn("approval_id", "text")
    .addColumn("status", "text", required)
    .addColumn("parts_sent", "bigint", required)
    .addColumn("parts_bounced", "text")
    .addColumn("attempts", "bigint", required)
    .addColumn("error", "text")
    .addColumn("due_at", "bigint", required)
    .addColumn("shown_at", "bigint")
    .addColumn("updated_at", "bigint", required)
    .addUniqueConstraint("sends_order", ["conversation_id", "seq"])
    .execute();
  await schema
    .createTable("sent_parts")
    .addColumn("id", "text", key)
    .addColumn("send_id", "text", partOf("sends"))
    .addColumn("part", "bigint", required)
    .execute();
  await schema.createIndex("sent_parts_send").on("sent_parts").column("send_id").execute();
};

export const channels: Migration = async (schema) => {
  await schema
    .createTable("channels")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("kind", "text", required)
    .addColumn("agent_id", "text", required)
    .addColumn("settings", "text", required)
    .addColumn("sealed", "text", required)
    .addColumn("state", "text")
    .addColumn("fault", "text")
    .addColumn("revision", "bigint", required)
    .addColumn("updated_at", "bigint", required)
    .addUniqueConstraint("channels_kind", ["workspace_id", "kind"])
    .execute();
  await inbound(schema);
  await outbound(schema);
};
