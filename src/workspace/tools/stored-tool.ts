import type { Selectable } from "kysely";
import type { EditorHost } from "../../api/secrets.js";
import type { ToolView } from "../../api/tools.js";
import type { Database } from "../../store/database.js";
import type { Tables } from "../../store/tables/index.js";
import type { Vault } from "../../store/vault.js";
import { audienceOf, needsStatedAudience } from "../../tool/audience.js";
import type { Credential } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import { analyse, type Tool, type ToolsByName } from "../../tool/tool.js";
import { whyPaused } from "../../tool/unsafe.js";
import { parseUrlTemplate, type UrlTemplate } from "../../tool/url-template.js";
import { notFound } from "../problem.js";
import { withValues } from "./credentials.js";

export type ToolRow = Selectable<Tables["tools"]>;

/** Oldest first. */
export function readToolRows(db: Database, workspaceId: string): Promise<ToolRow[]> {
  return db.selectFrom("tools").selectAll().where("workspace_id", "=", workspaceId).orderBy("id").execute();
}

export function findToolRow(db: Database, workspaceId: string, name: string): Promise<ToolRow | undefined> {
  return db
    .selectFrom("tools")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where("name", "=", name)
    .executeTakeFirst();
}

export async function readToolRow(db: Database, workspaceId: string, name: string): Promise<ToolRow> {
  const row = await findToolRow(db, workspaceId, name);
  if (!row) throw notFound("tool");
  return row;
}

/** With its credentials. It is not checked again: a tool that was once accepted always loads. */
export function openTool(row: ToolRow, vault: Vault): Tool {
  const definition: ToolDefinition = withValues(JSON.parse(row.definition), credentialsOf(row, vault));
  return analyse(definition, parseUrlTemplate(definition.url) as UrlTemplate);
}

/** `tools` are those beside it, on which its access depends. */
export function showTool(row: ToolRow, vault: Vault, tools: ToolsByName): ToolView {
  const tool = openTool(row, vault);
  const stored_secrets = credentialsOf(row, vault).map(([place]) => place.join("."));
  const { revision, updated_at, updated_by } = row;
  return {
    ...JSON.parse(row.definition),
    revision,
    updated_at: new Date(updated_at).toISOString(),
    updated_by,
    stored_secrets,
    editor_hosts: editorHostsOf(row),
    ...showAccess(tool, tools),
    paused_reason: whyPaused(tool, tools)?.message,
  };
}

export function showAccess(tool: Tool, tools: ToolsByName): Pick<ToolView, "access" | "access_required"> {
  return { access: audienceOf(tool, tools), access_required: needsStatedAudience(tool, tools) };
}

export function editorHostsOf({ editor_hosts }: Pick<ToolRow, "editor_hosts">): EditorHost[] | undefined {
  return editor_hosts ? JSON.parse(editor_hosts) : undefined;
}

export function credentialsOf({ id, sealed }: ToolRow, vault: Vault): Credential[] {
  return JSON.parse(vault.open("tools", id, sealed));
}
