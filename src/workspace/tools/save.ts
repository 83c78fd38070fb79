import { isDeepStrictEqual } from "node:util";
import type { EditorHost } from "../../api/secrets.js";
import { definitionIn, type ToolView } from "../../api/tools.js";
import { isObject } from "../../protocol/json.js";
import type { Tx } from "../../store/database.js";
import { needsStatedAudience } from "../../tool/audience.js";
import type { Fields } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { undecidedIssues } from "../../tool/money.js";
import type { Caller } from "../caller.js";
import { nameTaken } from "../definitions.js";
import { invalid, notFound, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { changeWorkspace, readWorkspace, type Workspace } from "../settings/workspace.js";
import { checkDraft, dependantIssues, onlyPauses, refuseIssues, toolsByName } from "./check-draft.js";
import { hostsIn } from "./destinations.js";
import { refuseNamedTools } from "./named-by.js";
import { checkRoom } from "./plans.js";
import type { TypedSecrets } from "./secrets/secrets.js";
import { secretsToStore, storeSecret, takenSecrets } from "./secrets/store.js";
import { readToolRow } from "./stored-tool.js";
import { loadTools, toolNamed, toolsOf, type WorkspaceTools } from "./workspace-tools.js";
import { refuseEventName, removeTool, storeTool } from "./write.js";

export function createTool(services: Services, caller: Caller, written: Fields): Promise<ToolView> {
  return addTool(services, caller, () => definitionIn(written));
}

/** The copy keeps the credentials, and starts paused: an assistant could not tell the two apart. */
export function duplicateTool(services: Services, caller: Caller, original: string, name: string): Promise<ToolView> {
  return addTool(
    services,
    caller,
    (tools) => {
      return { ...toolNamed(tools, original).definition, name, display_name: null, enabled: false };
    },
    original,
  );
}

function addTool(
  services: Services,
  caller: Caller,
  draftFrom: (tools: WorkspaceTools) => Fields,
  original?: string,
): Promise<ToolView> {
  return changeTools(services, caller, async (tx, tools, workspace) => {
    const draft = draftFrom(tools);
    if (typeof draft.name === "string" && tools.stored.has(draft.name)) throw nameTaken("another tool", draft.name);
    const tool = checkDraft(services, tools, draft);
    refuseIssues(undecidedIssues(tool, toolsByName(tools), draft));
    const { definition } = tool;
    checkRoom(definition, tools.stored.values(), workspace.plan);
    await refuseEventName(tx, caller, definition.name);
    const source = original === undefined ? undefined : await readToolRow(tx, workspace.id, original);
    return storeTool(services, tx, caller, definition, toolsByName(tools), { source });
  });
}

interface OldRevision {
  definition: ToolDefinition;
  editorHosts?: EditorHost[];
}

/**
 * `merge` takes `written` as the fields that changed, and `replace` as the whole tool. An old revision is restored with
 * `written` laid over it, and leaves the tool paused or active. New secrets are stored with the tool or not at all.
 */
export function updateTool(
  services: Services,
  caller: Caller,
  name: string,
  written: Fields,
  how: "merge" | "replace" | OldRevision,
  newSecrets: TypedSecrets = {},
): Promise<ToolView> {
  return changeTools(services, caller, async (tx, tools, workspace) => {
    const row = await readToolRow(tx, workspace.id, name);
    if (
      written.revision !== undefined &&
      ![row.revision, String(row.revision)].some((one) => one === written.revision)
    ) {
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
    const stored = toolNamed(tools, name).definition;
    const changes = definitionIn(written);
    const old = typeof how === "object" ? how : undefined;
    const base = old ? { ...old.definition, enabled: before.enabled } : before;
    const draft = how === "replace" ? { ...changes, name } : merged(base, changes);
    // A tool can always be paused, even one that the egress policy would no longer accept.
    const pausing = how === "merge" && isDeepStrictEqual(changes, { enabled: false });
    if (pausing)
      return storeTool(services, tx, caller, { ...stored, enabled: false }, toolsByName(tools), { before: row });
    const tool = checkDraft(services, tools, draft, stored, newSecrets);
    // A change to other fields keeps an answer that was given. A `false` that was only the default is no answer.
    const answered = stored.verified_only || needsStatedAudience(toolNamed(tools, name).tool, toolsByName(tools));
    const { definition } = tool;
    if (!onlyPauses(stored, definition))
      refuseIssues(undecidedIssues(tool, toolsByName(tools), how === "merge" && !answered ? changes : draft));
    if (definition.scope !== before.scope) checkRoom(definition, tools.stored.values(), workspace.plan);
    const all = [...toolsByName(tools).set(name, tool).values()];
    refuseTaken(takenSecrets(newSecrets, tools, all));
    for (const { difference, secret } of secretsToStore(caller, newSecrets, tools, [tool], all))
      await storeSecret(services, tx, caller, difference.name, secret);
    return storeTool(services, tx, caller, definition, toolsByName(tools), {
      before: row,
      named: hostsIn(changes),
      restoredHosts: old?.editorHosts,
    });
  });
}

export function refuseTaken(issues: Issue[]): void {
  if (issues[0]) throw new Problem(409, "name_taken", `${issues[0].message} Choose another name.`, { issues });
}

export function deleteTool(services: Services, caller: Caller, name: string): Promise<void> {
  return changeTools(services, caller, async (tx, tools) => {
    const rest = toolsByName(tools);
    if (!rest.delete(name)) throw notFound("tool");
    const [issue] = dependantIssues([name], rest, tools);
    if (issue) throw new Problem(409, "in_use", issue.message);
    await refuseNamedTools(tx, caller.workspaceId, { tools: [name] });
    await removeTool(services, tx, caller, name);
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

function merged(before: ToolDefinition, changes: Fields): Fields {
  const { auth } = changes;
  if (!isObject(auth) || (auth.type ?? before.auth.type) !== before.auth.type) return { ...before, ...changes };
  const fields = Object.entries({ ...before.auth, ...auth }).filter(([, value]) => value !== null);
  return { ...before, ...changes, auth: Object.fromEntries(fields) };
}
