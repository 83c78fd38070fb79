import { z } from "zod";
import { pageOf, pageQuery } from "../../protocol/api/common.js";
import { toolViewSchema } from "../../protocol/api/tools.js";
import { toolSchema } from "../../tool/definition.js";
import { toPage } from "../../workspace/page.js";
import { createTool, deleteTool, updateTool } from "../../workspace/tools/save.js";
import { readToolRow, readToolRows, showTool } from "../../workspace/tools/stored-tool.js";
import { type Route, route } from "../http/route.js";

const fields = z.record(z.string(), z.unknown());
const revision = z.int().optional().describe("The save is refused with 409 if this is no longer the latest revision.");

export const definitionRoutes: Route[] = [
  route({
    method: "GET",
    path: "/tools",
    summary: "List tools",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(toolViewSchema),
    handle: async ({ services: { store }, caller, query: { cursor = "", limit } }) => {
      const rows = (await readToolRows(store.db, caller.workspaceId)).filter(({ id }) => id > cursor);
      return toPage(
        rows,
        limit,
        ({ id }) => id,
        (row) => showTool(row, store.vault),
      );
    },
  }),
  route({
    method: "POST",
    path: "/tools",
    summary: "Create a tool",
    needs: "agent:update",
    body: fields,
    documentedBody: toolSchema,
    reply: toolViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => createTool(services, caller, body),
  }),
  route({
    method: "GET",
    path: "/tools/:name",
    summary: "Get a tool",
    needs: "workspace:read",
    reply: toolViewSchema,
    handle: async ({ services: { store }, caller, params }) =>
      showTool(await readToolRow(store.db, caller.workspaceId, params.name), store.vault),
  }),
  route({
    method: "PATCH",
    path: "/tools/:name",
    summary: "Change some fields of a tool; null removes one",
    needs: "agent:update",
    body: fields,
    documentedBody: toolSchema.partial().extend({ revision }),
    reply: toolViewSchema,
    handle: ({ services, caller, params, body }) => updateTool(services, caller, params.name, body, "merge"),
  }),
  route({
    method: "PUT",
    path: "/tools/:name",
    summary: "Replace a tool, keeping the credentials that are left blank",
    needs: "agent:update",
    body: fields,
    documentedBody: toolSchema.extend({ revision }),
    reply: toolViewSchema,
    handle: ({ services, caller, params, body }) => updateTool(services, caller, params.name, body, "replace"),
  }),
  route({
    method: "DELETE",
    path: "/tools/:name",
    summary: "Delete a tool and its revisions",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteTool(services, caller, params.name),
  }),
];
