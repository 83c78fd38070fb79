import { z } from "zod";
import { pageOf, pageQuery, seenQuery } from "../../api/common.js";
import { newSecretSchema, secretInputSchema, secretName, secretViewSchema } from "../../api/secrets.js";
import { listSecrets } from "../../workspace/tools/secrets/list.js";
import { createSecret, deleteSecret, saveSecret } from "../../workspace/tools/secrets/save.js";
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
    method: "POST",
    path: "/secrets",
    summary: "Create a named secret, unless its name is taken",
    needs: "agent:update",
    body: newSecretSchema,
    reply: secretViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => createSecret(services, caller, body.name, body),
  }),
  route({
    method: "PUT",
    path: "/secrets/:name",
    summary: "Create a named secret, or change its value or its hosts",
    needs: "agent:update",
    query: seenQuery,
    body: secretInputSchema,
    reply: secretViewSchema,
    handle: ({ services, caller, params, query, body }) =>
      saveSecret(services, caller, checked(named, params).name, body, query.seen),
  }),
  route({
    method: "DELETE",
    path: "/secrets/:name",
    summary: "Delete a named secret that no tool uses",
    needs: "agent:update",
    handle: ({ services, caller, params }) => deleteSecret(services, caller, params.name),
  }),
];
