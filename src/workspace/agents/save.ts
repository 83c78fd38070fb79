import type { AgentChanges, AgentDefinition, AgentView } from "../../api/agents.js";
import type { Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { nameTaken, refuseInUse, toolsNaming } from "../definitions.js";
import { invalid, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { changeWorkspace } from "../settings/workspace.js";
import { refuseStale } from "../stale.js";
import { findToolRow } from "../tools/stored-tool.js";
import { checkModel, shownModel, storedModel } from "./model.js";
import {
  type AgentRow,
  defaultAgentId,
  definitionOf,
  newAgentRow,
  pickAgent,
  readAgentRows,
  showAgent,
} from "./stored-agent.js";

export function createAgent(
  services: Services,
  caller: Caller,
  draft: AgentChanges & { name: string },
): Promise<AgentView> {
  const { store } = services;
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    refuseTaken(await readAgentRows(store, tx, caller.workspaceId), draft.name);
    const row = newAgentRow(store, caller.workspaceId, newId("agent", store.now()), draft.name);
    await tx.insertInto("agents").values(row).execute();
    return save(services, tx, caller, row, draft);
  });
}

export function updateAgent(
  services: Services,
  caller: Caller,
  nameOrId: string,
  changes: AgentChanges,
  seen?: string,
): Promise<AgentView> {
  return changeWorkspace(services.store, caller.workspaceId, async (tx) => {
    const agents = await readAgentRows(services.store, tx, caller.workspaceId);
    const row = pickAgent(agents, nameOrId);
    refuseStale(seen, new Date(row.updated_at).toISOString());
    if (changes.name !== undefined && changes.name !== row.name) {
      refuseTaken(agents, changes.name);
      refuseInUse(row.name, (await toolsNaming(tx, caller.workspaceId, "agent"))(row.name));
    }
    return save(services, tx, caller, row, changes);
  });
}

export function deleteAgent({ store }: Services, caller: Caller, nameOrId: string): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const { id, name } = pickAgent(await readAgentRows(store, tx, caller.workspaceId), nameOrId);
    if (id === defaultAgentId(caller.workspaceId))
      throw new Problem(409, "default_agent", "The default agent cannot be deleted.");
    refuseInUse(name, (await toolsNaming(tx, caller.workspaceId, "agent"))(name));
    await tx.deleteFrom("agents").where("id", "=", id).execute();
    await recordChange(tx, caller, "agent.deleted", name, store.now());
  });
}

async function save(
  services: Services,
  tx: Tx,
  caller: Caller,
  row: AgentRow,
  changes: AgentChanges,
): Promise<AgentView> {
  const { vault, now } = services.store;
  const { name = row.name, model: draft, handoff, widget, ...rest } = changes;
  if (handoff?.ticket_tool && !(await findToolRow(tx, row.workspace_id, handoff.ticket_tool)))
    throw invalid([{ path: "handoff.ticket_tool", message: `There is no tool named ${handoff.ticket_tool}.` }]);
  const stored = storedModel(row, vault);
  const model = draft === undefined ? stored : draft && checkModel(services, draft, stored);
  const before = definitionOf(row);
  const definition: AgentDefinition = {
    ...before,
    ...rest,
    handoff: { ...before.handoff, ...handoff },
    widget: { ...before.widget, ...widget },
    model: model ? shownModel(caller, model, before.model, Boolean(draft?.api_key?.trim())) : null,
  };
  const sealed = vault.seal("agents", row.id, model?.apiKey ?? "");
  const model_failure = draft === undefined ? row.model_failure : null;
  const saved = { name, definition: JSON.stringify(definition), sealed, model_failure, updated_at: now() };
  await tx.updateTable("agents").set(saved).where("id", "=", row.id).execute();
  await recordChange(tx, caller, "agent.saved", name, saved.updated_at);
  return showAgent(services, { ...row, ...saved });
}

function refuseTaken(agents: AgentRow[], wanted: string): void {
  if (agents.some(({ id, name }) => wanted === name || wanted === id)) throw nameTaken("another agent", wanted);
}
