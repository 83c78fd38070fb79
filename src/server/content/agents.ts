import {
  agentChangesSchema,
  agentViewSchema,
  modelTestResultSchema,
  modelTestSchema,
  newAgentSchema,
} from "../../api/agents.js";
import { pageOf, seenQuery } from "../../api/common.js";
import { createAgent, deleteAgent, updateAgent } from "../../workspace/agents/save.js";
import { pickAgent, readAgentRows, showAgent } from "../../workspace/agents/stored-agent.js";
import { testModel } from "../../workspace/agents/test-model.js";
import { type Route, route } from "../http/route.js";

export const agentRoutes: Route[] = [
  route({
    method: "GET",
    path: "/agents",
    summary: "List agents",
    needs: "workspace:read",
    reply: pageOf(agentViewSchema),
    handle: async ({ services, caller }) => {
      const rows = await readAgentRows(services.store, services.store.db, caller.workspaceId);
      return { data: rows.map((row) => showAgent(services, row)), next: null };
    },
  }),
  route({
    method: "POST",
    path: "/agents",
    summary: "Create an agent",
    needs: "agent:update",
    body: newAgentSchema,
    reply: agentViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => createAgent(services, caller, body),
  }),
  route({
    method: "GET",
    path: "/agents/:agent",
    summary: "Get an agent, by name or id",
    needs: "workspace:read",
    reply: agentViewSchema,
    handle: async ({ services, caller, params }) => {
      const rows = await readAgentRows(services.store, services.store.db, caller.workspaceId);
      return showAgent(services, pickAgent(rows, params.agent));
    },
  }),
  route({
    method: "PATCH",
    path: "/agents/:agent",
    summary: "Change some fields of an agent",
    needs: "agent:update",
    query: seenQuery,
    body: agentChangesSchema,
    reply: agentViewSchema,
    handle: ({ services, caller, params, query, body }) =>
      updateAgent(services, caller, params.agent, body, query.seen),
  }),
  route({
    method: "DELETE",
    path: "/agents/:agent",
    summary: "Delete an agent; its conversations pass to the default one",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteAgent(services, caller, params.agent),
  }),
  route({
    method: "POST",
    path: "/models/test",
    summary: "Hold a short test conversation with a model, saved or not",
    needs: "agent:update",
    body: modelTestSchema,
    reply: modelTestResultSchema,
    handle: ({ services, caller, body }) => testModel(services, caller, body),
  }),
];
