import { connect } from "node:net";
import { expect } from "vitest";
import { converse, eventually, LOOK_UP, openShop } from "../conversations/shop.js";
import { startApi } from "../support/api.js";

export const faults = ({ status, body }) => [status, ...(body?.issues ?? []).map(({ path }) => path)];

/** Every name resolves to a private address, and whatever the policy lets through reaches only `port` on loopback. */
export function fencedNetwork(port) {
  const dialled = [];
  const dial = async (addresses, wanted) => {
    dialled.push(...addresses);
    if (addresses.join() !== "127.0.0.1" || (port && wanted !== port)) throw new Error("fenced");
    return connect(wanted, "127.0.0.1");
  };
  return { dialled, runtime: { lookup: async () => ["10.0.0.7"], dial } };
}

/** A source, once its reading has ended. */
export function settled({ request }, { status, text, body }) {
  if (status !== 202) throw new Error(text);
  return eventually(async () => {
    const source = (await request("GET", `/knowledge/${body.id}`)).body;
    expect(source.status).toMatch(/ready|failed/);
    return source;
  });
}

export const addText = async (server, name, text) =>
  settled(server, await server.request("POST", "/knowledge", { kind: "text", name, text }));

export async function upload({ url, key }, query, bytes) {
  const headers = { authorization: `Bearer ${key}` };
  const response = await fetch(`${url}/api/v1/knowledge/files?${query}`, { method: "POST", headers, body: bytes });
  const text = await response.text();
  return { status: response.status, text, body: JSON.parse(text) };
}

export const found = async ({ request }, text) =>
  (await request("POST", "/knowledge/search", { text })).body.data.map((passage) => passage.text);

/** A receiver with its webhook, and a lookup that emits `order_seen`. */
export async function hookUp(server, answer) {
  const { request } = server;
  await request("POST", "/events", { name: "order_seen", description: "For the warehouse.", to: "webhook" });
  await openShop(server, undefined, { get_order: { emits_event: "order_seen" } });
  const receiver = await startApi(answer);
  const webhook = (await request("POST", "/webhooks", { url: `${receiver.origin}/in?token=t` })).body;
  return {
    ...webhook,
    received: receiver.requests,
    deliveries: async (query = "") => (await request("GET", `/deliveries${query}`)).body.data,
    async fire() {
      const chat = await converse(server);
      expect((await chat.send({ text: LOOK_UP })).status).toBe(200);
      return chat;
    },
  };
}
