import { usageQuery, usageSchema } from "../../api/conversations.js";
import { checkFileSchema, checkQuery } from "../../api/messages.js";
import { readUsage } from "../../workspace/agents/usage.js";
import { recordChange } from "../../workspace/audit/changes.js";
import { deleteConversations } from "../../workspace/conversations/delete.js";
import { notFound } from "../../workspace/problem.js";
import { type Route, route } from "../http/route.js";

export const recordRoutes: Route[] = [
  route({
    method: "DELETE",
    path: "/conversations/:id",
    summary: "Delete a conversation",
    needs: "workspace:manage",
    handle: async ({ services, caller, params: { id } }) => {
      const deleted = await deleteConversations(services, (row) => row.and({ workspace_id: caller.workspaceId, id }));
      if (deleted === 0) throw notFound("conversation");
      await recordChange(services.store.db, caller, "conversation.deleted", id, services.store.now());
    },
  }),
  route({
    method: "GET",
    path: "/conversations/:id/check",
    summary: "Get a Playground conversation as a file for `splicebox check`",
    needs: "agent:update",
    query: checkQuery,
    reply: checkFileSchema,
    handle: async ({ services, caller, params, query }) => {
      const { checkFileOf } = await import("../../workspace/conversations/check/file.js");
      return checkFileOf(services, caller.workspaceId, params.id, query.name);
    },
  }),
  route({
    method: "GET",
    path: "/usage",
    summary: "Get turns and tokens by day",
    needs: "workspace:read",
    query: usageQuery,
    reply: usageSchema,
    handle: ({ services, caller, query }) => readUsage(services, caller.workspaceId, query.days),
  }),
];
