import type { CreateTableBuilder, SchemaModule } from "kysely";
import { key, type Migration, partOf, required } from "./columns.js";

const accounts: Migration = async (schema) => {
  await schema.createTable("setup_links").addColumn("id", "text", key).addColumn("hash", "text", required).execute();
  await schema
    .createTable("password_salts")
    .addColumn("email_hash", "text", key)
    .addColumn("salt", "text", required)
    .execute();
  await schema
    .createTable("accounts")
    .addColumn("id", "text", key)
    .addColumn("email", "text", required)
    .addColumn("name", "text", required)
    .addColumn("password_hash", "text", required)
    .addColumn("created_at", "bigint", required)
    .addUniqueConstraint("accounts_sign_in", ["email", "password_hash"])
    .execute();
  await schema
    .createTable("sessions")
    .addColumn("hash", "text", key)
    .addColumn("account_id", "text", partOf("accounts"))
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema.createIndex("sessions_account").on("sessions").column("account_id").execute();
};

/** A token that carries a role, and goes when the member who gave it out does. */
function grants(schema: SchemaModule, table: string): CreateTableBuilder<string, string> {
  return schema
    .createTable(table)
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("member_id", "text", (column) => column.references("members.id").onDelete("cascade"))
    .addColumn("role", "text", required)
    .addColumn("hash", "text", (column) => column.notNull().unique());
}

export const access: Migration = async (schema) => {
  await accounts(schema);
  await schema
    .createTable("members")
    .addColumn("id", "text", key)
    .addColumn("workspace_id", "text", partOf("workspaces"))
    .addColumn("account_id", "text", partOf("accounts"))
    .addColumn("role", "text", required)
    .addColumn("visitor_assert", "bigint", required)
    .addColumn("created_at", "bigint", required)
    .addUniqueConstraint("members_once", ["workspace_id", "account_id"])
    .execute();
  await schema.createIndex("members_account").on("members").column("account_id").execute();
  await grants(schema, "invitations")
    .addColumn("email", "text", required)
    .addColumn("invited_by", "text", required)
    .addColumn("expires_at", "bigint", required)
    .addUniqueConstraint("invitations_email", ["workspace_id", "email"])
    .execute();
  await grants(schema, "api_keys")
    .addColumn("name", "text", required)
    .addColumn("visitor_assert", "bigint", required)
    .addColumn("hint", "text", required)
    .addColumn("created_by", "text", required)
    .addColumn("created_at", "bigint", required)
    .execute();
  await schema.createIndex("api_keys_workspace").on("api_keys").columns(["workspace_id", "id"]).execute();
};
