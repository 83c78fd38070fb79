// With a session for each client and JSON replies, which is its quickest form.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { request } from "undici";
import { z } from "zod";
import { toolsOf } from "../harness/shop.mjs";

export async function serve({ apiUrl, port }) {
  const [{ name, description, path }] = toolsOf();
  const sessions = new Map();

  async function openSession() {
    const server = new McpServer({ name: "shop", version: "1" });
    server.registerTool(name, { description, inputSchema: { order_id: z.string() } }, async ({ order_id }) => {
      const { body } = await request(`${apiUrl}${path}/${encodeURIComponent(order_id)}`);
      return { content: [{ type: "text", text: await body.text() }] };
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: true,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await server.connect(transport);
    return transport;
  }

  const http = createServer(async (incoming, response) => {
    const transport = sessions.get(incoming.headers["mcp-session-id"]) ?? (await openSession());
    await transport.handleRequest(incoming, response, await json(incoming));
  });
  await once(http.listen(port, "127.0.0.1"), "listening");
  return {};
}
