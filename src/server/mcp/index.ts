import { directAnswer, readDirectCall } from "../../mcp/direct-call.js";
import { requirePermission } from "../../workspace/caller.js";
import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { authenticate } from "../http/authenticate.js";
import { jsonOf, readBytes } from "../http/body.js";
import type { Feature, Http } from "../http/route.js";
import { jsonResponse } from "../http/serve-route.js";
import { workspaceService } from "./service.js";

export const mcp: Feature = {
  routes: [],
  mount: (app, services) => void app.all("/mcp", (http) => serveMcp(services, http)),
};

/** Streamable HTTP with no sessions, so that any server can answer any request. */
async function serveMcp(services: Services, http: Http): Promise<Response> {
  const { incoming } = http.env;
  const { headers, method } = incoming;
  const { limits, publicUrl } = services.settings;
  if (!/^Bearer /i.test(headers.authorization ?? "")) {
    throw new Problem(401, "unauthorized", "Send an API key as `Authorization: Bearer KEY`.");
  }
  if (headers.origin && headers.origin !== new URL(publicUrl).origin) {
    throw new Problem(403, "forbidden", "A page of another site may not use MCP.");
  }
  const caller = await authenticate(services, http);
  requirePermission(caller, "tool:call");

  const service = workspaceService(services, caller, http);
  const message =
    method === "POST" ? jsonOf(await readBytes(incoming, limits.body_bytes), limits.json_depth) : undefined;
  const call = readDirectCall(headers, message);
  if (call) {
    return jsonResponse(
      directAnswer(call, await service.call(call.name, call.args, call.meta, () => http.req.raw.signal)),
    );
  }

  const { createMcpHandler } = await import("@modelcontextprotocol/server");
  const { createMcpServer } = await import("../../mcp/server.js");
  const handler = createMcpHandler(() => createMcpServer(service), { maxSubscriptions: 0 });
  return handler.fetch(http.req.raw, { parsedBody: message });
}
