import { pageOf, pageQuery } from "../../api/common.js";
import { decisionSchema, teamRequestSchema, waitingRequestsSchema } from "../../api/team-requests.js";
import { readConversation } from "../../workspace/conversations/conversation.js";
import { decideRequest } from "../../workspace/conversations/team-requests/decide.js";
import { listRequestsIn, listWaiting, readRequest } from "../../workspace/conversations/team-requests/read.js";
import { type Route, route } from "../http/route.js";

function decision(name: string, status: "approved" | "declined", summary: string): Route {
  return route({
    method: "POST",
    path: `/team-requests/:id/${name}` as "/team-requests/:id/decision",
    summary,
    needs: "conversation:write",
    body: decisionSchema,
    reply: teamRequestSchema,
    handle: ({ services, caller, params, body }) => decideRequest(services, caller, params.id, status, body),
  });
}

export const teamRequestRoutes: Route[] = [
  route({
    method: "GET",
    path: "/team-requests",
    summary: "List the requests that wait for the team, oldest first",
    needs: "conversation:read",
    query: pageQuery,
    reply: waitingRequestsSchema,
    handle: ({ services, caller, query }) => listWaiting(services.store.db, caller.workspaceId, query),
  }),
  route({
    method: "GET",
    path: "/team-requests/:id",
    summary: "Get a request for the team, with its decision and outcome",
    needs: "conversation:read",
    reply: teamRequestSchema,
    handle: ({ services, caller, params }) => readRequest(services.store.db, caller.workspaceId, params.id),
  }),
  route({
    method: "GET",
    path: "/conversations/:id/team-requests",
    summary: "List a conversation's requests for the team, oldest first",
    needs: "conversation:read",
    query: pageQuery,
    reply: pageOf(teamRequestSchema),
    handle: async ({ services: { store }, caller, params, query }) => {
      await readConversation(store.db, caller.workspaceId, params.id);
      return listRequestsIn(store.db, params.id, query);
    },
  }),
  decision("approve", "approved", "Approve a request, which is then checked again and sent"),
  decision("decline", "declined", "Decline a request"),
];
