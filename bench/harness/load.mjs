// Calls a server over many connections at once, from this process, so that the server's CPU time is its own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { start } from "./processes.mjs";
import { p99 } from "./rounds.mjs";
import { VISITOR } from "./shop.mjs";

const CONNECTIONS = 16;
const REVISION = "2025-06-18";
const JSON_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

let number = 10_000;

async function post(client, path, headers, message) {
  const response = await client.request({ method: "POST", path, headers, body: JSON.stringify(message) });
  const text = await response.body.text();
  return { headers: response.headers, reply: text && JSON.parse(/^data: (.+)/m.exec(text)?.[1] ?? text) };
}

/** For a server that answers on the session's stream instead of to the request. */
async function repliesAt(origin, headers) {
  const response = new Client(origin).request({ method: "GET", path: "/mcp", headers });
  const lines = response.then(({ body }) =>
    createInterface(body)
      .on("error", () => {})
      [Symbol.asyncIterator](),
  );
  // Its headers come only with the first reply, so nothing shows when the stream is open.
  await sleep(500);
  return (async function* () {
    for await (const line of await lines) if (line.includes('"result"')) yield line.slice(line.indexOf("{"));
  })();
}

/** Each opens one connection's session, and gives the function that looks an order up and returns it as text. */
const PROTOCOLS = {
  async mcp(client, headers, streamAt) {
    const send = (method, params, id) => post(client, "/mcp", headers, { jsonrpc: "2.0", id, method, params });
    const hello = { protocolVersion: REVISION, capabilities: {}, clientInfo: { name: "bench", version: "1" } };
    headers["mcp-session-id"] = (await send("initialize", hello, number++)).headers["mcp-session-id"];
    headers["mcp-protocol-version"] = REVISION;
    await send("notifications/initialized");
    const [{ name }] = (await send("tools/list", {}, number++)).reply.result.tools;
    const stream = streamAt && (await repliesAt(streamAt, headers));
    return async (order_id) => {
      const params = { name, arguments: { order_id }, _meta: { "splicebox/visitor": VISITOR } };
      const { reply } = await send("tools/call", params, number++);
      return (reply || JSON.parse((await stream.next()).value)).result.content[0].text;
    };
  },
  api: (client, headers) => async (order_id) => {
    const body = { arguments: { order_id }, visitor: VISITOR };
    return (await post(client, "/api/v1/tools/get_order/call", headers, body)).reply.text;
  },
};

/** `run(count)` gives the server's `cpuUs` for one call, and `p99Ms`. A slow server is given a `share` of the calls. */
export async function startLoad({ file, protocol = "mcp", share = 1, settings }) {
  const { ask, stop } = start("served.mjs", file);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const { headers, streams } = await ask({ file, settings: { ...settings, port } });
  const clients = Array.from({ length: CONNECTIONS }, () => new Client(origin));
  const lookups = await Promise.all(
    clients.map((client) => PROTOCOLS[protocol](client, { ...JSON_HEADERS, ...headers }, streams && origin)),
  );

  async function run(wholeCount) {
    const count = wholeCount * share;
    const waits = [];
    const before = await ask({});
    let left = count;
    async function keepCalling(lookUp) {
      while (left-- > 0) {
        const [id, began] = [`ORD-${number++}`, performance.now()];
        assert.match(await lookUp(id), new RegExp(`${id}.*Shipped`, "s"));
        waits.push(performance.now() - began);
      }
    }
    await Promise.all(lookups.map(keepCalling));
    // What a server puts off, such as storing its audit log, counts too.
    await sleep(400);
    const { cpuUs } = await ask({});
    return { cpuUs: (cpuUs - before.cpuUs) / count, p99Ms: p99(waits) };
  }
  return { run, stop };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
