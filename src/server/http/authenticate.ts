import { WORKSPACE_HEADER } from "../../api/roles.js";
import type { Caller } from "../../workspace/caller.js";
import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { callerWithKey } from "../../workspace/team/access/key-caller.js";
import { memberCaller, membershipsOf } from "../../workspace/team/accounts/memberships.js";
import type { Http } from "./route.js";
import { requireSameOrigin } from "./same-origin.js";
import { signedInAccount } from "./session-cookie.js";

/** A proxy's own `Authorization: Basic` is left alone, so the dashboard works behind one. */
const BEARER = /^Bearer +(.*)/i;

export async function authenticate(services: Services, http: Http): Promise<Caller> {
  const { authorization = "", [WORKSPACE_HEADER]: named } = http.env.incoming.headers;
  const key = BEARER.exec(authorization)?.[1];
  const caller = await (key ? callerWithKey(services, key) : callerInSession(services, http, named));
  if (!caller)
    throw new Problem(401, "unauthorized", "Send a valid API key as `Authorization: Bearer KEY`, or sign in.");
  if (named && named !== caller.workspaceId) throw new Problem(403, "not_a_member", "You are not in that workspace.");
  return caller;
}

async function callerInSession(services: Services, http: Http, named?: string | string[]): Promise<Caller | undefined> {
  const account = await signedInAccount(services, http);
  if (!account) return undefined;
  requireSameOrigin(services, http);
  // No form can send this header, and with it a tab never changes the workspace that another tab switched to.
  if (!named && http.req.method !== "GET") {
    throw new Problem(403, "workspace_needed", `Name the workspace to change in the ${WORKSPACE_HEADER} header.`);
  }
  const memberships = await membershipsOf(services.store.db, account.id);
  const membership = memberships.find(({ workspaceId }) => workspaceId === named) ?? memberships[0];
  return membership && memberCaller(account, membership);
}
