import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import type { Http } from "./route.js";

/** Refuses a request that another site's page made a browser send. A program sends neither header, and passes. */
export function requireSameOrigin({ settings }: Services, { env: { incoming } }: Http): void {
  const { "sec-fetch-site": site, origin, host } = incoming.headers;
  const isOurs = site
    ? site === "same-origin" || site === "none"
    : !origin || [new URL(settings.publicUrl).origin, `http://${host}`, `https://${host}`].includes(origin);
  if (!isOurs) throw new Problem(403, "cross_site", "Another site cannot use or start a session. Use an API key.");
}
