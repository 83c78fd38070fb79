import type { Permission } from "../../api/roles.js";
import { type Caller, requirePermission } from "../../workspace/caller.js";
import type { Services } from "../../workspace/services.js";
import { WORKSPACES_TOPIC } from "../../workspace/settings/workspace.js";
import { SESSIONS_TOPIC } from "../../workspace/team/accounts/sessions.js";
import { authenticate } from "./authenticate.js";
import type { Http } from "./route.js";

/** For what the feed does not tell: a session's expiry, or a change from the command line. */
const RECHECK_MS = 30_000;

/** Cuts a stream off when its caller's key, session or role no longer allows it. */
export function whileAllowed(services: Services, http: Http, caller: Caller, needs: Permission): void {
  const { outgoing } = http.env;
  if (outgoing.closed) return;
  async function check(): Promise<void> {
    try {
      const now = await authenticate(services, http);
      requirePermission(now, needs);
      if (now.id !== caller.id) outgoing.destroy();
    } catch {
      outgoing.destroy();
    }
  }
  // Later, so that the server's caches have heard the same news.
  const recheck = (): void => void setImmediate(check);
  const { feed } = services.store;
  const timer = setInterval(recheck, RECHECK_MS).unref();
  const stops = [feed.subscribe(WORKSPACES_TOPIC, (id = caller.workspaceId) => id === caller.workspaceId && recheck())];
  if (caller.account) stops.push(feed.subscribe(SESSIONS_TOPIC, recheck));
  outgoing.once("close", () => {
    clearInterval(timer);
    for (const stop of stops) stop();
  });
}
