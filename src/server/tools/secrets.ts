import { z } from "zod";
import { pageOf, pageQuery } from "../../api/common.js";
import { secretInputSchema, secretName, secretViewSchema } from "../../api/secrets.js";
import { listSecrets } from "../../workspace/tools/secrets/list.js";
import { deleteSecret, saveSecret } from "../../workspace/tools/secrets/save.js";
import { type Route, route } from "../http/route.js";
import { checked } from "../http/serve-route.js";

const named = z.object({ name: secretName });

export const secretRoutes: Route[] = [
  route({
    method: "GET",
    path: "/secrets",
    summary: "List named secrets, without their values",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(secretViewSchema),
    handle: ({ services, caller, query }) => listSecrets(services, caller, query),
  }),
  route({
    method: "PUT",
    path: "/secrets/:name",
    summary: "Create a named secret, or change its value or its hosts",
    needs: "agent:update",
    body: secretInputSchema,
    reply: secretViewSchema,
    handle: ({ services, caller, params, body }) => saveSecret(services, caller, checked(named, params).name, body),
  }),
  route({
    method: "DELETE",
    path: "/secrets/:name",
    summary: "Delete a named secret that no tool uses",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteSecret(services, caller, params.name),
  }),
];
