import { type CreateIndexBuilder, sql } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

const conversationsAndMessages: Migration = async (schema) => {
  await schema
    .createTable("conversations")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("agent_id", "text", required)
    .addColumn("channel", "text", required)
    .addColumn("origin", "text", required)
    .addColumn("visitor_id", "text")
    .addColumn("visitor", "text")
    .addColumn("language", "text")
    .addColumn("status", "text", required)
    .addColumn("waiting_since", "bigint")
    .addColumn("member", "text")
    .addColumn("flag", "text")
    .addColumn("approval_id", "text")
    .addColumn("last_seq", "bigint", required)
    .addColumn("last_message", "text")
    .addColumn("version", "bigint", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("updated_at", "bigint", required)
    .execute();
  const index = (name: string, ...filter: string[]): CreateIndexBuilder =>
    schema
      .createIndex(`conversations_${name}`)
      .on("conversations")
      .columns(["workspace_id", ...filter, "updated_at", "id"]);
  await index("latest").execute();
  for (const filter of ["status", "channel", "agent_id", "origin", "visitor_id"]) await index(filter, filter).execute();
  await index("flagged").where(sql.ref("flag"), "is not", null).execute();
  await schema
    .createTable("messages")
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("seq", "bigint", required)
    .addColumn("id", "text", required)
    .addColumn("turn_id", "text")
    .addColumn("body", "text", required)
    .addPrimaryKeyConstraint("messages_key", ["conversation_id", "seq"])
    .addUniqueConstraint("messages_id", ["conversation_id", "id"])
    .execute();
  await schema
    .createTable("history")
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("position", "bigint", required)
    .addColumn("entries", "text", required)
    .addPrimaryKeyConstraint("history_key", ["conversation_id", "position"])
    .execute();
};

const turnsAndJobs: Migration = async (schema) => {
  await schema
    .createTable("queued_turns")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("position", "bigint", required)
    .addColumn("input", "text", required)
    .addColumn("sealed", "text", required)
    .addColumn("attempt", "bigint", required)
    .addColumn("created_at", "bigint", required)
    .addColumn("due_at", "bigint", required)
    .addUniqueConstraint("queued_turns_order", ["conversation_id", "position"])
    .execute();
  await schema
    .createTable("turns")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("reply", "text", required)
    .addColumn("events", "text", required)
    .addColumn("attempt", "bigint", required)
    .addColumn("trace", "text")
    .addColumn("calls", "text")
    .addColumn("input", "text")
    .execute();
  await schema.createIndex("turns_conversation").on("turns").column("conversation_id").execute();
  await schema
    .createTable("writes")
    .addColumn("id", "text", key)
    .addColumn("turn_id", "text", partOf("queued_turns"))
    .addColumn("state", "text", required)
    .addColumn("call", "text", required)
    .addColumn("result", "text")
    .execute();
  await schema.createIndex("writes_turn").on("writes").column("turn_id").execute();
  await schema
    .createTable("jobs")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("turn_id", "text", required)
    .addColumn("call", "text", required)
    .addColumn("revision", "text", required)
    .addColumn("context", "text", required)
    .addColumn("sealed", "text", required)
    .addColumn("started_at", "bigint", required)
    .execute();
  await schema.createIndex("jobs_conversation").on("jobs").column("conversation_id").execute();
};

export const conversations: Migration = async (schema) => {
  await conversationsAndMessages(schema);
  await turnsAndJobs(schema);
  await schema
    .createTable("usage")
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("day", "bigint", required)
    .addColumn("turns", "bigint", required)
    .addColumn("requests", "bigint", required)
    .addColumn("input_tokens", "bigint", required)
    .addColumn("output_tokens", "bigint", required)
    .addColumn("budget_spent", "bigint", required)
    .addPrimaryKeyConstraint("usage_key", ["workspace_id", "day"])
    .execute();
};
