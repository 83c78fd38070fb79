import { assembleToolbox } from "../../call/assemble.js";
import { CompiledTool, type WorkspaceSettings } from "../../call/compiled-tool.js";
import type { Toolbox } from "../../call/toolbox-interface.js";
import type { Database } from "../../store/database.js";
import type { Caller } from "../caller.js";
import { notFound } from "../problem.js";
import type { Services } from "../services.js";
import { currentWorkspace, derivedFromWorkspace } from "../settings/current.js";
import type { Workspace } from "../settings/workspace.js";
import { credentialsAsSecrets } from "./credentials.js";
import { withinPlan } from "./plans.js";
import { type NamedSecrets, readSecrets, valuesOf } from "./secrets/secrets.js";
import { openTool, readToolRows } from "./stored-tool.js";

export interface WorkspaceTools {
  /** The tools that the plan has room for. */
  toolbox: Toolbox;
  /** Every tool, by name, oldest first. */
  stored: ReadonlyMap<string, CompiledTool>;
  /** The names of those that it has no room for. */
  overPlan: ReadonlySet<string>;
  secrets: NamedSecrets;
  settings: WorkspaceSettings;
  /** Each tool under its row's `sealed`, which is new with every save. */
  bySave: ReadonlyMap<string, CompiledTool>;
}

export const toolsOf: (services: Services, workspace: Workspace) => Promise<WorkspaceTools> = derivedFromWorkspace(
  (services, workspace, last) => loadTools(services, services.store.db, workspace, last),
);

export function toolNamed({ stored }: WorkspaceTools, name: string): CompiledTool {
  const tool = stored.get(name);
  if (!tool) throw notFound("tool");
  return tool;
}

/** The tools of the workspace that this caller acts in. */
export async function toolsFor(services: Services, { workspaceId }: Caller): Promise<WorkspaceTools> {
  return toolsOf(services, await currentWorkspace(services, workspaceId));
}

/** Compiles only the tools that have changed since `last`. */
export async function loadTools(
  { store, runtime }: Services,
  db: Database,
  workspace: Workspace,
  last?: WorkspaceTools,
): Promise<WorkspaceTools> {
  const secrets = await readSecrets(db, store.vault, workspace.id);
  const opened = (await readToolRows(db, workspace.id)).map((row) => ({
    row,
    tool: last?.bySave.get(row.sealed)?.tool ?? openTool(row, store.vault),
  }));
  const hidden = { ...valuesOf(secrets), ...credentialsAsSecrets(opened.map(({ tool }) => tool.definition)) };
  const { languages, header_prefix: headerPrefix, issuer } = workspace.settings;
  const settings = { workspaceId: workspace.id, secrets: hidden, languages, headerPrefix, issuer };
  const reusable = JSON.stringify(settings) === JSON.stringify(last?.settings) ? last?.bySave : undefined;
  const bySave = new Map<string, CompiledTool>();
  for (const { row, tool } of opened) {
    bySave.set(row.sealed, reusable?.get(row.sealed) ?? new CompiledTool(tool, settings, String(row.revision)));
  }
  const all = [...bySave.values()];
  const offered = new Set(withinPlan(all, workspace.plan));
  const toolbox = assembleToolbox([...offered], settings, runtime);
  const overPlan = new Set(all.filter((tool) => !offered.has(tool)).map(({ definition }) => definition.name));
  return {
    toolbox,
    stored: new Map(all.map((tool) => [tool.definition.name, tool])),
    overPlan,
    secrets,
    settings,
    bySave,
  };
}
