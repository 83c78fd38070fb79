import { z } from "zod";
import { problemSchema } from "../../api/common.js";
import { WORKSPACE_HEADER } from "../../api/roles.js";
import { version } from "../../package.js";
import { isObject } from "../../protocol/json.js";
import type { Route } from "./route.js";

type Schemas = Record<string, unknown>;

const SECURITY_SCHEMES = {
  key: { type: "http", scheme: "bearer", description: "An API key." },
  session: {
    type: "apiKey",
    in: "cookie",
    name: "splicebox_session",
    description: "Over HTTPS its name begins with `__Host-`.",
  },
  workspace: {
    type: "apiKey",
    in: "header",
    name: WORKSPACE_HEADER,
    description: "The id of the workspace that a session acts in.",
  },
};

const RAW_BODY = { "application/octet-stream": { schema: { type: "string", format: "binary" } } };

/** The OpenAPI 3.1 document of these routes. */
export function describeApi(routes: Route[]): object {
  const schemas: Schemas = {};
  schemas.Problem = describe(problemSchema, "output", schemas);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route, schemas) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Splicebox", version },
    servers: [{ url: "/api/v1" }],
    security: [{ key: [] }, { session: [], workspace: [] }],
    paths,
    components: { schemas, securitySchemes: SECURITY_SCHEMES },
  };
}

function describeRoute(route: Route, schemas: Schemas): object {
  const { path, summary, needs, reply, produces, documentedBody: body = route.body } = route;
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = route.query ? describe(route.query, "input", schemas) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const content = {
    ...(reply && { "application/json": { schema: describe(reply, "output", schemas) } }),
    ...(produces && { [produces]: { schema: { type: "string" } } }),
  };
  const takes = body ? { "application/json": { schema: describe(body, "input", schemas) } } : route.upload && RAW_BODY;
  const answers = reply !== undefined || produces !== undefined;
  return {
    operationId: `${route.method}${path}`.toLowerCase().replace(/:/g, "by_").replace(/\W+/g, "_"),
    summary,
    tags: [path.split("/")[1]],
    ...(needs === "open" ? { security: [] } : { description: `Needs \`${needs}\`.`, "x-permission": needs }),
    parameters: [...inPath, ...inQuery],
    ...(takes && { requestBody: { required: true, content: takes } }),
    responses: {
      [answers ? (route.status ?? 200) : 204]: { description: "Done.", ...(answers && { content }) },
      default: {
        description: "Refused.",
        content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
      },
    },
  };
}

/** A recursive schema's `$defs` move to the document's components, where its references can find them. */
function describe(schema: z.ZodType, io: "input" | "output", schemas: Schemas): z.core.JSONSchema.JSONSchema {
  const prefix = `Shape${Object.keys(schemas).length}`;
  const text = JSON.stringify(z.toJSONSchema(schema, { io, unrepresentable: "any", override: dropUnportablePattern }));
  const {
    $schema: _,
    $defs,
    ...described
  } = JSON.parse(text.replaceAll('"#/$defs/', `"#/components/schemas/${prefix}`));
  if (isObject($defs)) for (const [name, inner] of Object.entries($defs)) schemas[prefix + name] = inner;
  return described;
}

/** Many languages' validators and generators fail on `\p{…}`. The server still checks it. */
function dropUnportablePattern({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (/\\p\{/i.test(jsonSchema.pattern ?? "")) delete jsonSchema.pattern;
}
