import { pageOf, seenQuery } from "../../api/common.js";
import { screenSchema, screenViewSchema } from "../../api/screens.js";
import { deleteScreen, listScreens, saveScreen } from "../../workspace/agents/screens/screens.js";
import { pickNamed } from "../../workspace/definitions.js";
import { type Route, route } from "../http/route.js";

export const screenRoutes: Route[] = [
  route({
    method: "GET",
    path: "/screens",
    summary: "List screens",
    needs: "workspace:read",
    reply: pageOf(screenViewSchema),
    handle: async ({ services: { store }, caller }) => ({
      data: await listScreens(store.db, caller.workspaceId),
      next: null,
    }),
  }),
  route({
    method: "POST",
    path: "/screens",
    summary: "Create a screen",
    needs: "agent:update",
    body: screenSchema,
    reply: screenViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => saveScreen(services, caller, body),
  }),
  route({
    method: "GET",
    path: "/screens/:name",
    summary: "Get a screen",
    needs: "workspace:read",
    reply: screenViewSchema,
    handle: async ({ services: { store }, caller, params }) =>
      pickNamed("screens", await listScreens(store.db, caller.workspaceId), params.name),
  }),
  route({
    method: "PUT",
    path: "/screens/:name",
    summary: "Replace a screen",
    needs: "agent:update",
    query: seenQuery,
    body: screenSchema,
    reply: screenViewSchema,
    handle: ({ services, caller, params, query, body }) => saveScreen(services, caller, body, params.name, query.seen),
  }),
  route({
    method: "DELETE",
    path: "/screens/:name",
    summary: "Delete a screen",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteScreen(services, caller, params.name),
  }),
];
