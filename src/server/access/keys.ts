import { pageOf, pageQuery } from "../../api/common.js";
import { createdKeySchema, keySchema, newKeySchema } from "../../api/keys.js";
import { checkMayIssue, issueKey, listKeys, revokeKey } from "../../workspace/team/keys.js";
import { confirmAccess } from "../../workspace/team/suspension.js";
import { type Route, route } from "../http/route.js";

export const keyRoutes: Route[] = [
  route({
    method: "GET",
    path: "/keys",
    summary: "List your API keys; an owner sees everyone's",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(keySchema),
    handle: ({ services, caller, query }) => listKeys(services.store, caller, query),
  }),
  route({
    method: "POST",
    path: "/keys",
    summary: "Create an API key (signed-in members and owners' keys only)",
    needs: "workspace:read",
    body: newKeySchema,
    reply: createdKeySchema,
    status: 201,
    handle: ({ services, caller, body }) => {
      checkMayIssue(caller, body);
      return issueKey(services.store, caller, body);
    },
  }),
  route({
    method: "POST",
    path: "/keys/:id/confirm",
    summary: "Confirm a key that a restore has suspended",
    needs: "workspace:manage",
    handle: ({ services, caller, params }) => confirmAccess(services.store, caller, "key", params.id),
  }),
  route({
    method: "DELETE",
    path: "/keys/:id",
    summary: "Revoke one of your API keys; an owner can revoke anyone's",
    needs: "workspace:read",
    handle: ({ services, caller, params }) => revokeKey(services.store, caller, params.id),
  }),
];
