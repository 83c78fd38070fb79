import { Server } from "@modelcontextprotocol/server";
import { SERVER_INFO, type ToolService } from "./service.js";

/** The library's low-level server, since the call path does its own checking of arguments. */
export function createMcpServer(service: ToolService): Server {
  const server = new Server(SERVER_INFO, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", async ({ params }) => ({ tools: await service.list(params?._meta) }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
    service.call(params.name, params.arguments, params._meta, () => mcpReq.signal),
  );
  return server;
}
