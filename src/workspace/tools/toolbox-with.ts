import { assembleToolbox } from "../../call/assemble.js";
import { CompiledTool } from "../../call/compiled-tool.js";
import type { Toolbox } from "../../call/toolbox-interface.js";
import type { Tool } from "../../tool/tool.js";
import { Problem } from "../problem.js";
import type { Services } from "../services.js";
import type { Workspace } from "../settings/workspace.js";
import { checkDraft } from "./check-draft.js";
import { toolsOf, type WorkspaceTools } from "./workspace-tools.js";

/** The workspace's toolbox with one tool added or exchanged. */
export function toolboxWith(
  { runtime }: Services,
  { stored, settings }: WorkspaceTools,
  tool: Tool,
  revision: string,
): Toolbox {
  const tools = new Map(stored).set(tool.definition.name, new CompiledTool(tool, settings, revision));
  return assembleToolbox([...tools.values()], settings, runtime);
}

/**
 * For a job, which is finished by the revision that began it, with today's credentials. When those may no longer go where
 * that revision sends them, the toolbox lacks the tool, and the job ends as `unknown_tool`.
 */
export async function toolboxAtRevision(
  services: Services,
  workspace: Workspace,
  name: string,
  revision: string,
): Promise<Toolbox> {
  const tools = await toolsOf(services, workspace);
  const current = tools.stored.get(name);
  if (!current || current.profile.revision === revision) return tools.toolbox;
  const old = await services.store.db
    .selectFrom("tool_revisions")
    .innerJoin("tools", "tools.id", "tool_revisions.tool_id")
    .select("tool_revisions.definition")
    .where((row) =>
      row.and({ "tools.workspace_id": workspace.id, "tools.name": name, "tool_revisions.revision": Number(revision) }),
    )
    .executeTakeFirst();
  try {
    if (old)
      return toolboxWith(
        services,
        tools,
        checkDraft(services, tools, JSON.parse(old.definition), current.definition),
        revision,
      );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return assembleToolbox([], tools.settings, services.runtime);
}
