import { generateCookie, getCookie } from "hono/cookie";
import type { SignedIn } from "../../api/members.js";
import type { Services } from "../../workspace/services.js";
import type { Account } from "../../workspace/team/accounts/accounts.js";
import {
  accountInSession,
  endSession,
  type NewSession,
  SESSION_SECONDS,
} from "../../workspace/team/accounts/sessions.js";
import type { Http } from "./route.js";

export async function signedInAccount(services: Services, http: Http): Promise<Account | undefined> {
  const token = getCookie(http, cookieName(services));
  return token ? accountInSession(services.store, token) : undefined;
}

/** Ends the session that this browser had before. */
export async function keepSession(
  services: Services,
  http: Http,
  { token, workspaceId }: NewSession,
): Promise<SignedIn> {
  await replaceSession(services, http, token, SESSION_SECONDS);
  return { workspace_id: workspaceId };
}

export function dropSession(services: Services, http: Http): Promise<void> {
  return replaceSession(services, http, "", 0);
}

async function replaceSession(services: Services, http: Http, token: string, maxAge: number): Promise<void> {
  const name = cookieName(services);
  const old = getCookie(http, name);
  if (old) await endSession(services.store, old);
  const cookie = generateCookie(name, token, {
    maxAge,
    httpOnly: true,
    sameSite: "Strict",
    secure: isSecure(services),
  });
  http.env.outgoing.setHeader("set-cookie", cookie);
}

/** The prefix keeps a neighbouring subdomain from planting a session of its own. Browsers allow it only over HTTPS. */
function cookieName(services: Services): string {
  return isSecure(services) ? "__Host-splicebox_session" : "splicebox_session";
}

function isSecure({ settings }: Services): boolean {
  return settings.publicUrl.startsWith("https:");
}
