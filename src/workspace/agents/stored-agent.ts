import { randomBytes } from "node:crypto";
import type { Selectable } from "kysely";
import type { AgentDefinition, AgentView } from "../../api/agents.js";
import { DEFAULT_ROUNDS } from "../../protocol/rounds.js";
import type { Database } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import { notFound } from "../problem.js";
import type { Services } from "../services.js";

export type AgentRow = Selectable<Tables["agents"]>;

const NEW_AGENT: AgentDefinition = {
  instructions: "",
  fast_path: true,
  rounds: DEFAULT_ROUNDS,
  shared_claims: [],
  suggested_questions: [],
  translations: {},
  embeddings: true,
  handoff: { enabled: true, wait_seconds: 300, ticket_tool: null },
  widget: { allowed_origins: [], color: "#2563eb", name: null, greeting: null, position: "right" },
  model: null,
};

/** An agent that was saved before a setting existed has that setting's default. */
export function definitionOf({ definition }: AgentRow): AgentDefinition {
  return { ...NEW_AGENT, ...JSON.parse(definition) };
}

/** It follows from the workspace's, so servers that make the agent at the same moment make the same one. */
export function defaultAgentId(workspaceId: string): string {
  return workspaceId.replace(/^ws/, "agent");
}

export function newAgentRow({ vault, now }: Store, workspaceId: string, id: string, name: string): AgentRow {
  return {
    id,
    workspace_id: workspaceId,
    name,
    public_id: `pub_${randomBytes(12).toString("hex")}`,
    definition: JSON.stringify(NEW_AGENT),
    sealed: vault.seal("agents", id, ""),
    model_failure: null,
    updated_at: now(),
  };
}

/** Oldest first. The default agent is made when it is first looked for. */
export async function readAgentRows(store: Store, db: Database, workspaceId: string): Promise<AgentRow[]> {
  const query = db.selectFrom("agents").selectAll().where("workspace_id", "=", workspaceId).orderBy("id");
  const rows = await query.execute();
  if (rows.length > 0) return rows;
  await db
    .insertInto("agents")
    .values(newAgentRow(store, workspaceId, defaultAgentId(workspaceId), "default"))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return query.execute();
}

export function pickAgent<Agent extends { id: string; name: string }>(agents: Agent[], nameOrId: string): Agent {
  const agent = agents.find(({ id }) => id === nameOrId) ?? agents.find(({ name }) => name === nameOrId);
  if (!agent) throw notFound("agent");
  return agent;
}

export function showAgent({ store, settings }: Services, row: AgentRow): AgentView {
  const { id, name, public_id } = row;
  const { model, ...definition } = definitionOf(row);
  return {
    id,
    name,
    public_id,
    default: id === defaultAgentId(row.workspace_id),
    ...definition,
    model: model && { ...model, has_key: store.vault.open("agents", id, row.sealed) !== "" },
    answered_by: model ? "own_model" : settings.model ? "operator_model" : "engine",
    model_failure: (model || settings.model) && row.model_failure ? JSON.parse(row.model_failure) : null,
    updated_at: new Date(row.updated_at).toISOString(),
  };
}
