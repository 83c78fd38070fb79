import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { onTestFinished, vi } from "vitest";
import { startApi } from "../support/api.js";

export const CANCEL = "Please cancel order ORD-7733";
export const LOOK_UP = "What is the status of order ORD-4821?";
export const PERSON = "I want to talk to a human";
export const SCAN = "Run a security scan of my website";

/** Being told to wait ends the live polls of a job at once. */
export const PATIENCE = { status: 429, headers: { "retry-after": "20" }, json: {} };

export const eventually = (check) => vi.waitFor(check, { timeout: 25_000, interval: 20 });

/** An API with a lookup, a write and a job, saved as tools on this server. `changes` are by tool name. */
export async function openShop({ request }, answer = () => {}, changes = {}) {
  const api = await startApi(async (sent) => (await answer(sent)) ?? { json: { id: "ORD-4821", status: "shipped" } });
  const parameters = [{ name: "order_id", description: "The order number, like ORD-1000" }];
  const tools = [
    {
      name: "get_order",
      description: "Look up the status of an order.",
      url: `${api.origin}/orders/{order_id}`,
      parameters,
      card: { title: "id", subtitle: "status" },
    },
    {
      name: "cancel_order",
      description: "Cancel an order.",
      method: "POST",
      url: `${api.origin}/orders/{order_id}/cancel`,
      parameters,
    },
    {
      name: "run_security_scan",
      description: "Run a security scan of the website.",
      method: "POST",
      effect: "read",
      url: `${api.origin}/scans`,
      job: { id_path: "id", poll_url: `${api.origin}/scans/{value}`, status_path: "status", done: "complete" },
      card: { title: "grade" },
    },
  ].map((tool) => ({ verified_only: false, ...tool, ...changes[tool.name] }));
  for (const tool of tools) {
    const saved = await request("POST", "/tools", tool);
    if (saved.status !== 201) throw new Error(saved.text);
  }
  return { ...api, tools, posts: () => api.requests.filter(({ method }) => method === "POST") };
}

export async function converse(server, opening = {}) {
  const started = await server.request("POST", "/conversations", opening);
  if (started.status !== 201) throw new Error(started.text);
  return joined(server, started.body.id);
}

/** A conversation that is already there, through this server. */
export function joined(server, id) {
  const { request } = server;
  const path = `/conversations/${id}`;
  const send = (body) => request("POST", `${path}/messages`, body);
  return {
    id,
    path,
    send,
    say: async (text, more) => (await send({ text, ...more })).body,
    approve: ({ confirmation }, more) => send({ confirm: { id: confirmation.id, approved: true }, ...more }),
    messages: async () => (await request("GET", `${path}/messages?limit=500`)).body.data,
    view: async () => (await request("GET", path)).body,
    act: (action, body) => request("POST", `${path}/${action}`, body),
    follow: (query = "", headers) => listen(server, `${path}/stream${query}`, { headers }),
    stream: (body) => listen(server, `${path}/messages`, { method: "POST", body: JSON.stringify(body) }),
  };
}

/** Server-sent events as they arrive. */
export async function listen({ url, key }, path, { headers, ...init } = {}) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetch(`${url}/api/v1${path}`, {
    ...init,
    headers: {
      authorization: `Bearer ${key}`,
      accept: "text/event-stream",
      "content-type": "application/json",
      ...headers,
    },
    signal: stop.signal,
  });
  const events = [];
  const ids = [];
  const read = async () => {
    for await (const line of createInterface(Readable.fromWeb(response.body))) {
      if (line.startsWith("id: ")) ids.push(Number(line.slice(4)));
      if (line.startsWith("data: ")) events.push(JSON.parse(line.slice(6)));
    }
  };
  const of = (wanted) => events.filter(({ type }) => type === wanted);
  const text = () => of("text").reduce((all, event) => all + event.text, "");
  return { status: response.status, events, ids, of, text, ended: read().catch(() => {}), close: () => stop.abort() };
}

/** Holds whoever awaits `pass()` until `open()`. `reached` resolves when the first has come. */
export function gate() {
  let open;
  let reach;
  const opened = new Promise((resolve) => (open = resolve));
  const reached = new Promise((resolve) => (reach = resolve));
  const pass = () => {
    reach();
    return opened;
  };
  return { open: () => open(), reached, pass };
}

export const count = async ({ services }, table) =>
  (await services.store.db.selectFrom(table).selectAll().execute()).length;

/** A member whose address is ROLE@shop.example. */
export async function addMember({ services: { store }, workspaceId }, role) {
  const account = { id: role, email: `${role}@shop.example`, name: role, password_hash: "none", created_at: 0 };
  const member = { id: role, workspace_id: workspaceId, account_id: role, role, visitor_assert: 0, created_at: 0 };
  await store.db.insertInto("accounts").values(account).execute();
  await store.db.insertInto("members").values(member).execute();
}
