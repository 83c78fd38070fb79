import { connect } from "node:net";
import { onTestFinished } from "vitest";
import { createLog } from "../../src/server/log.js";
import { startServer } from "../../src/server/server.js";
import { gate, PATIENCE } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { apiClient } from "../support/server.js";

/** Stored addresses have no port, so that they mean the same in every run. */
export const SHOP = "http://shop.test";
const PUBLIC_URL = "https://help.test";

/** One text, one vector, with no model. */
const embedder = {
  embed: async (texts) => texts.map((text) => Float32Array.from([0, 1, 2, 3], (at) => Number(at === text.length % 4))),
};

/**
 * A server, and one loopback API that gets every connection that it makes. While `world.stalled` is true, writes hang,
 * jobs keep running and webhooks fail. `startedAt` sets the clock back.
 */
export async function startWorld(location, startedAt = Date.now(), more = {}) {
  const world = { stalled: false, write: gate(), shift: startedAt - Date.now() };
  const api = await startApi(async ({ method, url, index }) => {
    if (url.endsWith("/cancel") && world.stalled) await world.write.pass();
    if (url === "/hook" && world.stalled) return { status: 503, json: {} };
    if (url === "/scans/7") return world.stalled ? PATIENCE : { json: { status: "complete", grade: "A" } };
    if (url === "/scans") return { json: { id: "7" } };
    if (url.startsWith("/graph") && method === "POST")
      return { json: { messages: [{ id: `${Date.now()}.${index}` }] } };
    return { json: { id: "ORD-4821", status: "shipped" } };
  });
  const runtime = {
    allow: [new URL(SHOP).host],
    lookup: async () => ["127.0.0.1"],
    dial: async () => connect(api.port, "127.0.0.1"),
    now: () => Date.now() + world.shift,
  };
  const log = createLog({ write() {} });
  const options = { host: "127.0.0.1", port: 0, publicUrl: PUBLIC_URL, log, embedder, runtime };
  const server = await startServer({ ...location, ...options, ...more });
  onTestFinished(server.stop);
  async function advance(ms) {
    world.shift += ms;
    await server.services.store.scheduler.sweep();
  }
  return Object.assign(world, {
    store: server.services.store,
    serverWith: (key) => ({ ...server, key, request: apiClient(server.url, key), advance }),
    sent: (ending) => api.requests.filter(({ url }) => url.endsWith(ending)),
    local: (url) => url.replace(PUBLIC_URL, server.url),
  });
}
