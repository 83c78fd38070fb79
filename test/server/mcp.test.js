import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAIN, parcelTool } from "../cli/splicebox.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const ADA = { email: "ada@example.com" };
const TRACK = { name: "track_parcel", arguments: { number: "PX-1" } };

const startShop = () =>
  startApi(({ url }) => (url.endsWith("PX-0") ? { status: 500, json: {} } : { json: { state: "Shipped" } }));

const toolsOn = (origin) => [
  parcelTool(origin),
  parcelTool(origin, { name: "cancel_parcel", method: "DELETE", channels: ["mcp"] }),
  parcelTool(origin, { name: "own_parcel", verified_only: true, owner: "anyone" }),
  parcelTool(origin, { name: "website_parcel", channels: ["website"] }),
];

async function startWorkspace(kind) {
  const [api, server] = [await startShop(), await startTestServer(kind)];
  await server.request("POST", "/imports/tools", { tools: toolsOn(api.origin) });
  return { api, ...server };
}

function overHttp(url, key, headers) {
  const requestInit = { headers: { authorization: `Bearer ${key}`, ...headers } };
  return new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit });
}

const TRANSPORTS = {
  ...Object.fromEntries(
    STORES.map((kind) => [`HTTP, on ${kind}`, () => startWorkspace(kind).then(({ url, key }) => overHttp(url, key))]),
  ),
  async stdio() {
    const { origin, host } = await startShop();
    const args = [MAIN, "mcp", "--dir", makeFolder({ "tools/all.json": toolsOn(origin) }), "--allow", host];
    return new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" });
  },
};

describe.each([
  ["2026-07-28", "auto"],
  ["2025-11-25", "legacy"],
])("the official client on %s", (revision, mode) => {
  async function connect(transport) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(transport);
    onTestFinished(() => client.close());
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    return client;
  }

  test.each(Object.keys(TRANSPORTS))("lists and calls the tools of the mcp channel over %s", async (transport) => {
    const client = await connect(await TRANSPORTS[transport]());
    expect((await client.listTools()).tools).toMatchObject([
      { name: "track_parcel", inputSchema: { required: ["number"] }, annotations: { readOnlyHint: true } },
      { name: "cancel_parcel", annotations: { readOnlyHint: false, destructiveHint: true } },
    ]);
    expect((await client.callTool(TRACK)).structuredContent).toEqual({ data: { state: "Shipped" } });
    const failures = {
      http_error: { arguments: { number: "PX-0" } },
      invalid_arguments: { arguments: {} },
      unknown_tool: { name: "nothing" },
      unavailable: { name: "website_parcel" },
      verification_required: { name: "own_parcel" },
    };
    for (const [code, change] of Object.entries(failures)) {
      expect(await client.callTool({ ...TRACK, ...change })).toMatchObject({
        isError: true,
        _meta: { "splicebox/code": code },
      });
    }
  });

  test.each(STORES)("states a visitor only with a key that may, on %s", async (kind) => {
    const { url, key, as } = await startWorkspace(kind);
    const own = { ...TRACK, name: "own_parcel" };
    const stating = await connect(overHttp(url, key, { "splicebox-visitor": JSON.stringify(ADA) }));
    expect((await stating.listTools()).tools.map(({ name }) => name)).toContain("own_parcel");
    expect((await stating.callTool(own)).isError).toBeUndefined();
    const [owner, editor] = [await connect(overHttp(url, key)), await connect(overHttp(url, (await as("editor")).key))];
    const call = { ...own, _meta: { "splicebox/visitor": ADA } };
    expect((await owner.callTool(call)).isError).toBeUndefined();
    expect((await editor.callTool(call))._meta["splicebox/code"]).toBe("forbidden");
  });

  test.each(STORES)("offers another workspace none of these tools, on %s", async (kind) => {
    const { api, url, otherWorkspace } = await startWorkspace(kind);
    const client = await connect(overHttp(url, (await otherWorkspace()).key));
    expect((await client.listTools()).tools).toEqual([]);
    expect([(await client.callTool(TRACK))._meta["splicebox/code"], api.requests]).toEqual(["unknown_tool", []]);
  });

  test("waits for a job that outlasts the live polls", async () => {
    const { url, key, request } = await startTestServer("sqlite", { runtime: { sleep: async () => {} } });
    const api = await startApi(({ index }) => ({ json: { id: "j1", state: index > 10 ? "done" : "running" } }));
    const job = { id_path: "id", poll_url: `${api.origin}/jobs/{value}`, status_path: "state", done: "done" };
    await request("POST", "/tools", parcelTool(api.origin, { job }));
    const client = await connect(overHttp(url, key));
    expect((await client.callTool(TRACK)).structuredContent.data.state).toBe("done");
  });
});

test("a call without a key, with a viewer's, from another site or with headers that disagree reaches no API", async () => {
  const { api, url, key, as, otherWorkspace } = await startWorkspace();
  const post = (bearer, headers) =>
    fetch(`${url}/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${bearer}`,
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: TRACK }),
    });
  const replies = [
    await post(""),
    await post((await as("viewer")).key),
    await post(key, { origin: "https://other.example" }),
    await post(key, { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/list" }),
    await post((await otherWorkspace()).key),
  ];
  expect(replies.map(({ status }) => status)).toEqual([401, 403, 403, 400, 200]);
  expect(api.requests).toEqual([]);
});
