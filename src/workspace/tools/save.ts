import type { ToolView } from "../../protocol/api/tools.js";
import { isObject } from "../../protocol/json.js";
import type { Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { ToolDefinition } from "../../tool/definition.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { invalid, notFound, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../workspaces/current.js";
import { changeWorkspace, readWorkspace, type Workspace } from "../workspaces/workspace.js";
import { checkDraft, dependantIssues } from "./check-draft.js";
import { type Fields, splitCredentials } from "./credentials.js";
import { checkRoom } from "./plans.js";
import { readToolRow, showTool, type ToolRow } from "./stored-tool.js";
import { loadTools, toolsOf, type WorkspaceTools } from "./workspace-tools.js";

export function createTool(services: Services, caller: Caller, written: Fields): Promise<ToolView> {
  return changeTools(services, caller, (tx, tools, workspace) => {
    if (tools.stored.has(String(written.name))) {
      const message = `There is already a tool named ${written.name}. Choose another name.`;
      throw new Problem(409, "name_taken", message, { issues: [{ path: "name", message }] });
    }
    const { definition } = checkDraft(services, tools, definitionIn(written));
    checkRoom(definition, tools.stored.values(), workspace.plan);
    return save(services, tx, caller, definition);
  });
}

/** `merge` takes `written` as the fields that changed; `replace` takes it as the whole tool. */
export function updateTool(
  services: Services,
  caller: Caller,
  name: string,
  written: Fields,
  how: "merge" | "replace",
): Promise<ToolView> {
  return changeTools(services, caller, async (tx, tools, workspace) => {
    const row = await readToolRow(tx, workspace.id, name);
    if (written.revision !== undefined && String(written.revision) !== String(row.revision)) {
      throw new Problem(
        409,
        "stale_revision",
        `${row.updated_by} has saved revision ${row.revision} since. Load it, and save again.`,
      );
    }
    if (written.name !== undefined && written.name !== name) {
      throw invalid(
        [{ path: "name", message: "A tool's name is fixed. Make a copy under the new name instead." }],
        "invalid_tool",
      );
    }
    const before: ToolDefinition = JSON.parse(row.definition);
    const draft = how === "merge" ? merged(before, definitionIn(written)) : { ...definitionIn(written), name };
    const { definition } = checkDraft(services, tools, draft, tools.stored.get(name)?.definition);
    if (definition.scope !== before.scope) checkRoom(definition, tools.stored.values(), workspace.plan);
    return save(services, tx, caller, definition, row);
  });
}

export function deleteTool(services: Services, caller: Caller, name: string): Promise<void> {
  return changeTools(services, caller, async (tx, tools, workspace) => {
    if (!tools.stored.has(name)) throw notFound("tool");
    const rest = new Map(
      [...tools.stored].filter(([other]) => other !== name).map(([other, { tool }]) => [other, tool]),
    );
    const [issue] = dependantIssues(name, rest);
    if (issue) throw new Problem(409, "in_use", issue.message);
    await tx.deleteFrom("tools").where("workspace_id", "=", workspace.id).where("name", "=", name).execute();
    await recordChange(tx, caller, "tool.deleted", name, services.store.now());
  });
}

/** Changes tools or secrets, seeing them as they are once no other change can come between. */
export async function changeTools<Result>(
  services: Services,
  { workspaceId }: Caller,
  work: (tx: Tx, tools: WorkspaceTools, workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const seen = await currentWorkspace(services, workspaceId);
  const last = await toolsOf(services, seen);
  return changeWorkspace(services.store, workspaceId, async (tx) => {
    const workspace = await readWorkspace(tx, workspaceId);
    return work(
      tx,
      workspace.version === seen.version + 1 ? last : await loadTools(services, tx, workspace, last),
      workspace,
    );
  });
}

/** A tool as the API shows it can be sent back as it is. */
export function definitionIn({ revision, updated_at, updated_by, stored_secrets, ...definition }: Fields): Fields {
  return definition;
}

function merged(before: ToolDefinition, changes: Fields): Fields {
  const { auth } = changes;
  if (!isObject(auth) || (auth.type ?? before.auth.type) !== before.auth.type) return { ...before, ...changes };
  const fields = Object.entries({ ...before.auth, ...auth }).filter(([, value]) => value !== null);
  return { ...before, ...changes, auth: Object.fromEntries(fields) };
}

async function save(
  { store }: Services,
  tx: Tx,
  caller: Caller,
  definition: ToolDefinition,
  before?: ToolRow,
): Promise<ToolView> {
  const now = store.now();
  const id = before?.id ?? newId("tool", now);
  const { shown, credentials } = splitCredentials(definition);
  const saved = {
    revision: (before?.revision ?? 0) + 1,
    definition: JSON.stringify(shown),
    sealed: store.vault.seal("tools", id, JSON.stringify(credentials)),
    updated_at: now,
    updated_by: caller.name,
  };
  const row = { id, workspace_id: caller.workspaceId, name: definition.name, ...saved };
  await tx
    .insertInto("tools")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(saved))
    .execute();
  await tx
    .insertInto("tool_revisions")
    .values({
      tool_id: id,
      revision: saved.revision,
      definition: saved.definition,
      author: caller.name,
      created_at: now,
    })
    .execute();
  await recordChange(tx, caller, before ? "tool.saved" : "tool.created", definition.name, now);
  return showTool(row, store.vault);
}
