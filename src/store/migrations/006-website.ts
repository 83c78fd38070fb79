import { key, type Migration, partOf, required } from "./columns.js";

export const website: Migration = async (schema) => {
  await schema
    .createTable("threads")
    .addColumn("id", "text", key)
    .addColumn("conversation_id", "text", partOf("conversations"))
    .addColumn("stated", "text")
    .addColumn("stated_until", "bigint")
    .addColumn("proven_until", "bigint")
    .addColumn("step", "text")
    .addColumn("sealed", "text")
    .addColumn("code", "text")
    .addColumn("code_until", "bigint", required)
    .addColumn("tries_left", "bigint", required)
    .addUniqueConstraint("threads_conversation", ["conversation_id"])
    .execute();
  await schema
    .createTable("identity_secrets")
    .addColumn("id", "text", (column) => partOf("workspaces")(column).primaryKey())
    .addColumn("sealed", "text", required)
    .execute();
};
