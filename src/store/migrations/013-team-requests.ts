import { sql } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

export const teamRequests: Migration = async (schema) => {
  await schema
    .createTable("team_requests")
    .addColumn("id", "text", key)
    .addColumn("request_id", "text", required)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("workspace_id", "text", required)
    .addColumn("leads", "bigint", required)
    .addColumn("open", "bigint", required)
    .addColumn("request", "text", required)
    .addColumn("tool_id", "text")
    .addColumn("title", "text", required)
    .addColumn("action", "text", required)
    .addColumn("visitor", "text")
    .addColumn("visitor_id", "text")
    .addColumn("email", "text")
    .addColumn("phone", "text")
    .addColumn("thread_id", "text")
    .addColumn("setting", "text", required)
    .addColumn("sealed", "text")
    .addColumn("status", "text", required)
    .addColumn("decided_by", "text")
    .addColumn("member_id", "text")
    .addColumn("decided_at", "bigint")
    .addColumn("note", "text")
    .addColumn("turn_id", "text")
    .addColumn("outcome", "text")
    .addColumn("problem", "text")
    .addColumn("write_key", "text")
    .addColumn("created_at", "bigint", required)
    .addColumn("lapses_at", "bigint", required)
    .execute();
  const indexes = {
    conversation: ["conversation_id"],
    request: ["request_id"],
    status: ["workspace_id", "status", "leads", "request_id"],
    visitor: ["workspace_id", "visitor_id", "open"],
    email: ["workspace_id", "email", "open"],
    phone: ["workspace_id", "phone", "open"],
  };
  for (const [name, columns] of Object.entries(indexes))
    await schema.createIndex(`team_requests_${name}`).on("team_requests").columns(columns).execute();

  await schema.alterTable("conversations").addColumn("team_requests", "bigint").execute();
  await schema
    .createIndex("conversations_team_requests")
    .on("conversations")
    .columns(["workspace_id", "updated_at", "id"])
    .where(sql.ref("team_requests"), "is not", null)
    .execute();
};
