import { expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";

const write = (origin, more) => ({
  name: "start_export",
  description: "Start an export.",
  method: "POST",
  url: `${origin}/exports`,
  ...more,
});

test("a write that lists api is called over the HTTP API, and not over MCP", async () => {
  const [api, { request, url, key }] = [await startApi(), await startTestServer()];
  await request("POST", "/tools", write(api.origin, { channels: ["website", "api"] }));
  const reply = await fetch(`${url}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "start_export" } }),
  });
  expect((await reply.json()).result._meta["splicebox/code"]).toBe("unavailable");
  expect((await request("POST", "/tools/start_export/call")).body.ok).toBe(true);
  expect(api.requests).toHaveLength(1);
});

test("the HTTP API can poll the job of a write that it started", async () => {
  const api = await startApi(({ method }) => ({ json: { id: "7", state: method === "POST" ? "queued" : "ready" } }));
  const { request } = await startTestServer();
  const job = { id_path: "id", poll_url: `${api.origin}/exports/{value}`, status_path: "state", done: "ready" };
  expect((await request("POST", "/tools", write(api.origin, { job }))).status).toBe(201);
  const { body } = await request("POST", "/tools/start_export/resume", { job: "7" });
  expect(body).toMatchObject({ ok: true, data: { state: "ready" } });
});
