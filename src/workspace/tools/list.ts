import type { Page, PageQuery } from "../../api/common.js";
import type { ListedToolView, ToolView } from "../../api/tools.js";
import { readToolStats } from "../audit/activity.js";
import type { Caller } from "../caller.js";
import { toPage } from "../page.js";
import type { Services } from "../services.js";
import { toolsByName } from "./check-draft.js";
import { readToolRow, showTool, type ToolRow } from "./stored-tool.js";
import { toolsFor } from "./workspace-tools.js";

export async function getTool(services: Services, caller: Caller, name: string): Promise<ToolView> {
  const { db, vault } = services.store;
  const row = await readToolRow(db, caller.workspaceId, name);
  return showTool(row, vault, toolsByName(await toolsFor(services, caller)));
}

export async function listTools(
  services: Services,
  caller: Caller,
  { cursor = "", limit }: PageQuery,
): Promise<Page<ListedToolView>> {
  const { store } = services;
  const tools = await toolsFor(services, caller);
  const all = toolsByName(tools);
  const rows = await store.db
    .selectFrom("tools")
    .selectAll()
    .where("workspace_id", "=", caller.workspaceId)
    .where("id", ">", cursor)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  const names = rows.map(({ name }) => name);
  const statsOf = await readToolStats(store, caller.workspaceId, names);

  function show(row: ToolRow): ListedToolView {
    const tool = showTool(row, store.vault, all);
    const status = tools.overPlan.has(tool.name)
      ? "over_plan"
      : tool.enabled && !tool.paused_reason
        ? "active"
        : "paused";
    return { ...tool, status, stats: statsOf(tool.name) };
  }
  return toPage(rows, limit, ({ id }) => id, show);
}
