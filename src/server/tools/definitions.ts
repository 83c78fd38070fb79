import { z } from "zod";
import { pageOf, pageQuery } from "../../api/common.js";
import { draftSchema, duplicateSchema, listedToolSchema, newSecretsSchema, toolViewSchema } from "../../api/tools.js";
import { toolSchema } from "../../tool/definition.js";
import { getTool, listTools } from "../../workspace/tools/list.js";
import { createTool, deleteTool, duplicateTool, updateTool } from "../../workspace/tools/save.js";
import { type Route, route } from "../http/route.js";
import { checked } from "../http/serve-route.js";

const revision = z.int().optional().describe("The save is refused with 409 if this is no longer the latest revision.");

export const definitionRoutes: Route[] = [
  route({
    method: "GET",
    path: "/tools",
    summary: "List tools, with their status and last week's calls",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(listedToolSchema),
    handle: ({ services, caller, query }) => listTools(services, caller, query),
  }),
  route({
    method: "POST",
    path: "/tools",
    summary: "Create a tool",
    needs: "agent:update",
    body: draftSchema,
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
    handle: ({ services, caller, params }) => getTool(services, caller, params.name),
  }),
  route({
    method: "PATCH",
    path: "/tools/:name",
    summary: "Change some fields of a tool; null removes one",
    needs: "agent:update",
    body: draftSchema,
    documentedBody: toolSchema.partial().extend({ revision }),
    reply: toolViewSchema,
    handle: ({ services, caller, params, body }) => updateTool(services, caller, params.name, body, "merge"),
  }),
  route({
    method: "PUT",
    path: "/tools/:name",
    summary: "Replace a tool, keeping the credentials that are left blank",
    needs: "agent:update",
    body: draftSchema,
    documentedBody: toolSchema.extend({ revision, ...newSecretsSchema.shape }),
    reply: toolViewSchema,
    handle: ({ services, caller, params, body: { secrets, ...tool } }) =>
      updateTool(services, caller, params.name, tool, "replace", checked(newSecretsSchema, { secrets }).secrets),
  }),
  route({
    method: "POST",
    path: "/tools/:name/duplicate",
    summary: "Copy a tool with its credentials, paused",
    needs: "agent:update",
    body: duplicateSchema,
    reply: toolViewSchema,
    status: 201,
    handle: ({ services, caller, params, body }) => duplicateTool(services, caller, params.name, body.name),
  }),
  route({
    method: "DELETE",
    path: "/tools/:name",
    summary: "Delete a tool and its revisions",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteTool(services, caller, params.name),
  }),
];
