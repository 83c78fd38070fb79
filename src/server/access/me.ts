import { accountChangeSchema, meSchema, passwordChangeSchema } from "../../api/members.js";
import { accountOf } from "../../workspace/caller.js";
import { renameAccount } from "../../workspace/team/accounts/accounts.js";
import { changePassword } from "../../workspace/team/accounts/passwords.js";
import { startSession } from "../../workspace/team/accounts/sessions.js";
import { describeCaller } from "../../workspace/team/members/me.js";
import { removeMember } from "../../workspace/team/members/members.js";
import { clientAddress } from "../http/client-address.js";
import { type Route, route } from "../http/route.js";
import { keepSession } from "../http/session-cookie.js";

export const meRoutes: Route[] = [
  route({
    method: "GET",
    path: "/me",
    summary: "Get the caller's role, permissions and workspaces",
    needs: "workspace:read",
    reply: meSchema,
    handle: ({ services, caller }) => describeCaller(services, caller),
  }),
  route({
    method: "PATCH",
    path: "/me",
    summary: "Change your name (signed-in members only)",
    needs: "workspace:read",
    body: accountChangeSchema,
    reply: meSchema,
    handle: async ({ services, caller, body: { name } }) => {
      await renameAccount(services.store.db, accountOf(caller).id, name);
      return { ...(await describeCaller(services, caller)), name };
    },
  }),
  route({
    method: "PUT",
    path: "/me/password",
    summary: "Change your password and end your other sessions (signed-in members only)",
    needs: "workspace:read",
    body: passwordChangeSchema,
    handle: async ({ services, caller, http, body }) => {
      const account = accountOf(caller);
      await changePassword(services, account, body, clientAddress(services, http));
      const token = await startSession(services.store.db, account.id, services.store.now());
      await keepSession(services, http, { token, workspaceId: caller.workspaceId });
    },
  }),
  route({
    method: "DELETE",
    path: "/me",
    summary: "Leave the workspace (signed-in members only)",
    needs: "workspace:read",
    handle: ({ services, caller }) => {
      accountOf(caller);
      return removeMember(services.store, caller, caller.id);
    },
  }),
];
