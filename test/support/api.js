import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A recording HTTP server on loopback that lives as long as the current test. `answer(request, response)` gives
 * `{ status, headers, json | body }`, or nothing when it writes the response itself.
 */
export async function startApi(answer = () => ({ json: { ok: true } }), server = createServer()) {
  const requests = [];
  server.on("request", async (incoming, response) => {
    const { method, url, headers } = incoming;
    const body = (await buffer(incoming).catch(() => "")).toString();
    const request = { method, url, headers, body, index: requests.length };
    requests.push(request);
    const reply = await answer(request, response);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end("json" in reply ? JSON.stringify(reply.json) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { server, requests, port, host: `127.0.0.1:${port}`, origin: `http://127.0.0.1:${port}` };
}
