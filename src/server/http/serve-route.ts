import type { z } from "zod";
import { parseShape } from "../../tool/shape-issues.js";
import { requirePermission } from "../../workspace/caller.js";
import { invalid, notFound } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { authenticate } from "./authenticate.js";
import { jsonOf, readBytes } from "./body.js";
import type { Http, Route } from "./route.js";
import { whileAllowed } from "./while-allowed.js";

/** Who is calling, then whether they may, then what they sent: a stranger's body is never read. */
export async function serveRoute(route: Route, services: Services, http: Http): Promise<Response> {
  const { needs } = route;
  const caller = needs === "open" ? undefined : await authenticate(services, http);
  if (caller && needs !== "open") requirePermission(caller, needs);
  if (caller && route.produces) whileAllowed(services, http, caller);
  const params = http.req.param();
  // No name holds a NUL, and PostgreSQL would refuse even to look for one.
  if (Object.values(params).some((value) => value.includes("\0"))) throw notFound("route");

  const { limits } = services.settings;
  const maxBytes = route.upload ? limits.upload_bytes : limits.body_bytes;
  const query = route.query && checked(route.query, http.req.query());
  const body =
    route.body && checked(route.body, jsonOf(await readBytes(http.env.incoming, maxBytes), limits.json_depth));

  const reply = await route.handle({ services, caller, params, query, body, http });
  if (reply instanceof Response) return reply;
  return route.reply ? jsonResponse(JSON.stringify(reply), route.status) : http.body(null, 204);
}

export function jsonResponse(json: string, status = 200): Response {
  return new Response(json, { status, headers: { "content-type": "application/json", "cache-control": "no-store" } });
}

export function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = parseShape(schema, input);
  if (parsed.issues) throw invalid(parsed.issues);
  return parsed.value;
}
