import { assembleToolbox } from "../../call/assemble.js";
import { CompiledTool, type WorkspaceSettings } from "../../call/compiled-tool.js";
import type { Toolbox } from "../../call/toolbox-interface.js";
import type { Database } from "../../store/database.js";
import { type NamedSecrets, readSecrets, valuesOf } from "../secrets/secrets.js";
import type { Services } from "../services.js";
import { derivedFromWorkspace } from "../workspaces/current.js";
import type { Workspace } from "../workspaces/workspace.js";
import { withinPlan } from "./plans.js";
import { openTool, readToolRows } from "./stored-tool.js";

export interface WorkspaceTools {
  /** The tools that the plan has room for. */
  toolbox: Toolbox;
  /** Every tool, by name, oldest first. */
  stored: ReadonlyMap<string, CompiledTool>;
  secrets: NamedSecrets;
  settings: WorkspaceSettings;
  /** Each tool under its row's `sealed`, which is new with every save. */
  bySave: ReadonlyMap<string, CompiledTool>;
}

export const toolsOf: (services: Services, workspace: Workspace) => Promise<WorkspaceTools> = derivedFromWorkspace(
  (services, workspace, last) => loadTools(services, services.store.db, workspace, last),
);

/** Compiles only the tools that have changed since `last`. */
export async function loadTools(
  { store, runtime }: Services,
  db: Database,
  workspace: Workspace,
  last?: WorkspaceTools,
): Promise<WorkspaceTools> {
  const secrets = await readSecrets(db, store.vault, workspace.id);
  const { languages, header_prefix: headerPrefix, issuer } = workspace.settings;
  const settings = { workspaceId: workspace.id, secrets: valuesOf(secrets), languages, headerPrefix, issuer };
  const reusable = JSON.stringify(settings) === JSON.stringify(last?.settings) ? last?.bySave : undefined;
  const bySave = new Map<string, CompiledTool>();
  for (const row of await readToolRows(db, workspace.id)) {
    bySave.set(
      row.sealed,
      reusable?.get(row.sealed) ?? new CompiledTool(openTool(row, store.vault), settings, String(row.revision)),
    );
  }
  const all = [...bySave.values()];
  const toolbox = assembleToolbox(withinPlan(all, workspace.plan), settings, runtime);
  return { toolbox, stored: new Map(all.map((tool) => [tool.definition.name, tool])), secrets, settings, bySave };
}
