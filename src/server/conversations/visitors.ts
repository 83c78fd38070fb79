import { z } from "zod";
import { pageOf, pageQuery } from "../../api/common.js";
import { exportedSchema, exportQuery, foundConversationSchema, visitorSummarySchema } from "../../api/visitors.js";
import { eraseVisitor } from "../../workspace/personal-data/erase.js";
import { exportVisitor } from "../../workspace/personal-data/export.js";
import { listMatches, matchesOf, summarise } from "../../workspace/personal-data/find.js";
import { type Route, route } from "../http/route.js";

/** `:id` is an email address, a phone number with a `+`, or a visitor's id. */
export const visitorRoutes: Route[] = [
  route({
    method: "GET",
    path: "/visitors/:id",
    summary: "Count what is kept under an email address, a phone number or a visitor's id",
    needs: "workspace:manage",
    reply: visitorSummarySchema,
    handle: ({ services, caller, params }) => summarise(services.store.db, caller.workspaceId, params.id),
  }),
  route({
    method: "GET",
    path: "/visitors/:id/conversations",
    summary: "List the conversations that an erasure would delete",
    needs: "workspace:manage",
    query: pageQuery,
    reply: pageOf(foundConversationSchema),
    handle: async ({ services, caller, params, query }) =>
      listMatches(services.store.db, await matchesOf(caller.workspaceId, params.id), query),
  }),
  route({
    method: "GET",
    path: "/visitors/:id/export",
    summary: "Export all that is kept of a visitor",
    needs: "workspace:manage",
    query: exportQuery,
    reply: pageOf(exportedSchema),
    handle: ({ services, caller, params, query }) => exportVisitor(services, caller, params.id, query),
  }),
  route({
    method: "DELETE",
    path: "/visitors/:id",
    summary: "Erase a visitor. An address is erased under every id",
    needs: "workspace:manage",
    reply: z.object({ conversations: z.int().describe("How many were deleted.") }),
    handle: async ({ services, caller, params }) => ({
      conversations: await services.lifetime.finish(eraseVisitor(services, caller, params.id)),
    }),
  }),
];
