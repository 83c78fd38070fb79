import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const auth = { type: "bearer", token: "an-admin-key" };
const owner = { path: "email", equals: "{{visitor.email}}" };
const credit = {
  name: "get_store_credit",
  description: "Show what is left to spend.",
  url: "http://127.0.0.1:1/credit",
};
const outcome = ({ body }) => body.issues?.map(({ path }) => path).join() ?? body.access;

describe.each(STORES)("on %s", (kind) => {
  test("a tool with a credential is saved only when its owner says who may use it", async () => {
    const { request } = await startTestServer(kind);
    const path = `/tools/${credit.name}`;
    const replies = [
      await request("POST", "/tools", { ...credit, auth }),
      await request("POST", "/imports/tools", { tools: [{ ...credit, auth, enabled: false }] }),
      await request("POST", "/tools", credit),
      await request("PATCH", path, { auth }),
      await request("PATCH", path, { auth, owner }),
      await request("PATCH", path, { owner: null }),
      await request("PATCH", path, { owner: null, verified_only: true }),
      await request("PATCH", path, { verified_only: null }),
      await request("PATCH", path, { verified_only: false }),
      await request("PATCH", path, { timeout_ms: 2000 }),
      await request("PUT", path, { ...credit, auth }),
      await request("PUT", path, (await request("GET", path)).body),
    ];
    const asks = "verified_only";
    expect(replies.map(outcome)).toEqual([
      ...[asks, `tools.0.${asks}`, "anyone", asks, "own", asks],
      ...["verified", asks, "anyone", "anyone", asks, "anyone"],
    ]);
    const { body } = await request("POST", "/drafts/lint", { tool: { ...credit, auth } });
    expect(body).toMatchObject({ access_required: true, findings: [{ severity: "error", path: asks }] });
  });
});

test("a read keeps its owner rule while another tool depends on it", async () => {
  const { request } = await startTestServer();
  const parameters = [{ name: "id", required: true, from: { tool: credit.name, path: "id" } }];
  const spend = { ...credit, name: "spend_credit", method: "POST", parameters };
  await request("POST", "/imports/tools", { tools: [{ ...credit, owner }, spend] });
  const { body } = await request("PATCH", `/tools/${credit.name}`, { owner: null });
  expect(body.issues[0].message).toMatch(/^spend_credit reads this tool first.*somebody else's id/);
});

test("a write is offered over MCP only if it lists the channel, and the HTTP API still calls it", async () => {
  const [api, { request, url, key }] = [await startApi(() => ({ json: {} })), await startTestServer()];
  const write = (name, more) => ({ name, description: "Does it.", url: `${api.origin}/${name}`, ...more });
  const tools = [
    write("by_post", { method: "POST" }),
    write("cancel_order"),
    write("opted_in", { method: "POST", channels: ["mcp"] }),
  ];
  await request("POST", "/imports/tools", { tools });
  const codes = [];
  for (const { name } of tools) {
    const reply = await fetch(`${url}/mcp`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name } }),
    });
    codes.push((await reply.json()).result._meta?.["splicebox/code"]);
  }
  await request("POST", "/tools/by_post/call");
  expect(codes).toEqual(["unavailable", "unavailable", undefined]);
  expect(api.requests.map(({ url }) => url)).toEqual(["/opted_in", "/by_post"]);
});
