import type { Caller } from "../../workspace/caller.js";
import type { Services } from "../../workspace/services.js";
import { WORKSPACES_TOPIC } from "../../workspace/settings/workspace.js";
import { SESSIONS_TOPIC } from "../../workspace/team/accounts/sessions.js";
import { authenticate } from "./authenticate.js";
import type { Http } from "./route.js";

/** In case a message of the feed is lost. */
const RECHECK_MS = 30_000;

/** Cuts off a stream or a download as soon as its caller's key or session ends, or the caller loses a permission. */
export function whileAllowed(services: Services, http: Http, caller: Caller): void {
  const { outgoing } = http.env;
  if (outgoing.closed) return;
  const { feed, now } = services.store;
  let timer: NodeJS.Timeout | undefined;

  async function check(): Promise<void> {
    const current = await authenticate(services, http).catch(() => undefined);
    const isAllowed = current?.id === caller.id && caller.permissions.every((one) => current.permissions.includes(one));
    if (!isAllowed) outgoing.destroy();
    else if (!outgoing.closed) checkLater();
  }
  function checkLater(): void {
    clearTimeout(timer);
    const sessionLeftMs = (caller.account?.signedInUntil ?? Infinity) - now();
    timer = setTimeout(check, Math.max(1, Math.min(RECHECK_MS, sessionLeftMs))).unref();
  }
  // Later, so that the server's caches have heard the same news.
  const recheck = (): void => void setImmediate(check);

  const stops = [feed.subscribe(WORKSPACES_TOPIC, (id = caller.workspaceId) => id === caller.workspaceId && recheck())];
  if (caller.account) stops.push(feed.subscribe(SESSIONS_TOPIC, recheck));
  outgoing.once("close", () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  });
  checkLater();
  // A GET can stay open for days, and its right may have ended just before the feed was listened to.
  if (http.req.method === "GET") recheck();
}
