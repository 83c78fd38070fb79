import { pageOf } from "../../api/common.js";
import {
  curlImportSchema,
  curlSchema,
  openApiImportSchema,
  openApiQuery,
  savedSetSchema,
  templateDraftsSchema,
  templateSchema,
  templateValuesSchema,
  toolSetSchema,
} from "../../api/imports.js";
import { invalid, notFound } from "../../workspace/problem.js";
import { audiencesOf, draftFromCurl, draftsFromOpenApi } from "../../workspace/tools/import.js";
import { saveSet } from "../../workspace/tools/save-set.js";
import { readBytes } from "../http/body.js";
import { type Route, route } from "../http/route.js";
import { jsonResponse } from "../http/serve-route.js";

export const importRoutes: Route[] = [
  route({
    method: "GET",
    path: "/templates",
    summary: "List the starter templates",
    needs: "workspace:read",
    reply: pageOf(templateSchema),
    handle: async () => ({ data: (await import("../../project/templates.js")).describeTemplates(), next: null }),
  }),
  route({
    method: "POST",
    path: "/templates/:name",
    summary: "Fill in a template's tools, without saving them",
    needs: "agent:update",
    body: templateValuesSchema,
    reply: templateDraftsSchema,
    async handle({ params, body }) {
      const { describeTemplates, templateTools } = await import("../../project/templates.js");
      const template = describeTemplates().find(({ name }) => name === params.name);
      if (!template) throw notFound("template");
      const issues = template.variables
        .filter(({ name, secret }) => !secret && !body.variables[name])
        .map(({ name, example }) => ({ path: `variables.${name}`, message: `Give a value, like ${example}.` }));
      if (issues.length > 0) throw invalid(issues);
      const tools = templateTools(template.name, body.variables);
      return { tools, access: audiencesOf(tools) };
    },
  }),
  route({
    method: "POST",
    path: "/imports/curl",
    summary: "Draft a tool from a cURL command",
    needs: "agent:update",
    body: curlSchema,
    reply: curlImportSchema,
    handle: ({ services, caller, body }) => draftFromCurl(services, caller, body.command),
  }),
  route({
    method: "POST",
    path: "/imports/openapi",
    summary: "Draft a tool for each operation of an OpenAPI document, whose bytes are the body",
    needs: "agent:update",
    query: openApiQuery,
    upload: true,
    reply: openApiImportSchema,
    async handle({ services, query, http }) {
      const bytes = await readBytes(http.env.incoming, services.settings.limits.upload_bytes);
      return jsonResponse(await draftsFromOpenApi(services, bytes, query.base_url || undefined));
    },
  }),
  route({
    method: "POST",
    path: "/imports/tools",
    summary: "Save many tools and their secrets, all or none",
    needs: "agent:update",
    body: toolSetSchema,
    upload: true,
    reply: savedSetSchema,
    handle: ({ services, caller, body }) => saveSet(services, caller, body),
  }),
];
