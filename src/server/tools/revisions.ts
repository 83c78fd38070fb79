import { z } from "zod";
import { pageOf, pageQuery } from "../../api/common.js";
import { compareQuery, draftSchema, revisionDetailSchema, revisionSchema, toolViewSchema } from "../../api/tools.js";
import { toolSchema } from "../../tool/definition.js";
import { compareRevision, listRevisions, restoreRevision } from "../../workspace/tools/revisions.js";
import { type Route, route } from "../http/route.js";

export const revisionRoutes: Route[] = [
  route({
    method: "GET",
    path: "/tools/:name/revisions",
    summary: "List a tool's revisions, newest first",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(revisionSchema),
    handle: ({ services, caller, params, query }) => listRevisions(services.store.db, caller, params.name, query),
  }),
  route({
    method: "GET",
    path: "/tools/:name/revisions/:revision",
    summary: "Get a revision, and how it differs from another",
    needs: "workspace:read",
    query: compareQuery,
    reply: revisionDetailSchema,
    handle: ({ services, caller, params, query }) =>
      compareRevision(services.store.db, caller, params.name, params.revision, query.against),
  }),
  route({
    method: "POST",
    path: "/tools/:name/revisions/:revision/restore",
    summary: "Save an old revision as the newest, with any fields that are given laid over it",
    needs: "agent:update",
    body: draftSchema,
    documentedBody: toolSchema.partial().extend({ revision: z.int().optional() }),
    reply: toolViewSchema,
    handle: ({ services, caller, params, body }) =>
      restoreRevision(services, caller, params.name, params.revision, body),
  }),
];
