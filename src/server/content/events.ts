import { pageOf, seenQuery } from "../../api/common.js";
import { eventSchema, eventViewSchema } from "../../api/events.js";
import { deleteEvent, listEvents, saveEvent } from "../../workspace/agents/events.js";
import { pickNamed } from "../../workspace/definitions.js";
import { type Route, route } from "../http/route.js";

export const eventRoutes: Route[] = [
  route({
    method: "GET",
    path: "/events",
    summary: "List events",
    needs: "workspace:read",
    reply: pageOf(eventViewSchema),
    handle: async ({ services: { store }, caller }) => ({
      data: await listEvents(store.db, caller.workspaceId),
      next: null,
    }),
  }),
  route({
    method: "POST",
    path: "/events",
    summary: "Create an event",
    needs: "agent:update",
    body: eventSchema,
    reply: eventViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => saveEvent(services, caller, body),
  }),
  route({
    method: "GET",
    path: "/events/:name",
    summary: "Get an event",
    needs: "workspace:read",
    reply: eventViewSchema,
    handle: async ({ services: { store }, caller, params }) =>
      pickNamed("events", await listEvents(store.db, caller.workspaceId), params.name),
  }),
  route({
    method: "PUT",
    path: "/events/:name",
    summary: "Replace an event",
    needs: "agent:update",
    query: seenQuery,
    body: eventSchema,
    reply: eventViewSchema,
    handle: ({ services, caller, params, query, body }) => saveEvent(services, caller, body, params.name, query.seen),
  }),
  route({
    method: "DELETE",
    path: "/events/:name",
    summary: "Delete an event",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteEvent(services, caller, params.name),
  }),
];
