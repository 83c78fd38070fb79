import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { converse } from "../conversations/shop.js";
import { makeFolder } from "../project/folder.js";
import { orderWith, refundTools } from "../project/rules.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { MAIN, splicebox } from "./splicebox.js";

const ORDERS = {
  "ORD-1001": orderWith(),
  "ORD-1002": orderWith({ delivered: "2020-01-01" }),
  "ORD-1003": orderWith({ total: 900 }),
};

async function openShop() {
  const { origin, requests } = await startApi(({ url }) => ({ json: ORDERS[url.split("/")[2]] }));
  const files = { "splicebox.yaml": "allow: [127.0.0.1]\n", "tools/all.json": refundTools(origin) };
  const cwd = makeFolder(files);
  return {
    files,
    tools: refundTools(origin),
    run: (...args) => splicebox([...args, "--as", "ada@example.com"], { cwd }),
    writes: () => requests.filter(({ method }) => method === "POST").map(({ body }) => JSON.parse(body)),
  };
}

test.each([
  ["ORD-1001", 0, /would be sent.*amount = 50.*holds: args\.amount <= 200.*Refund: €50\.00/s],
  ["ORD-1002", 1, /refused_by_rule.*refuses: days_since.*order\.delivered = "2020-01-01".*Returns close/s],
  ["ORD-1003", 1, /would wait for the team.*the team decides: args\.amount <= 200\n +args\.amount = 900/s],
])("a dry run for %s shows the rules and sends no write", async (id, code, shown) => {
  const { run, writes } = await openShop();
  const result = await run("call", "refund_order", `order_id=${id}`, "--dry-run");
  expect([result.code, result.stdout, writes()]).toEqual([code, expect.stringMatching(shown), []]);
});

test("a real call sends only what the rules allow, and shows them", async () => {
  const { run, writes } = await openShop();
  const call = (id, ...more) => run("call", "refund_order", `order_id=${id}`, ...more);
  expect((await call("ORD-1001")).stdout).toMatch(/✓ refund_order.*Refund: €50\.00/s);
  expect((await call("ORD-1002")).stdout).toContain("refuses: days_since");
  const { code, report } = JSON.parse((await call("ORD-1003", "--json")).stdout);
  expect([code, report.rules.map(({ verdict }) => verdict)]).toEqual(["needs_team", ["passed", "passed", "team"]]);
  expect(writes()).toEqual([{ amount: 50 }]);
});

test("the chat's trace and doctor say which rule refused", async () => {
  const { run, writes } = await openShop();
  const chat = await run("chat", "Please refund order ORD-1002", "--trace");
  expect(chat.stderr).toMatch(/rule +refuses: days_since.*order\.delivered = "2020-01-01"/s);
  const doctor = await run("doctor", "refund_order", "order_id=ORD-1002", "--yes");
  expect([doctor.stdout, writes()]).toEqual([expect.stringContaining("✗ Passes its rules  refused_by_rule"), []]);
});

test("an MCP client sees no computed parameter, and is held to the rules", async () => {
  const { tools, files, writes } = await openShop();
  const cwd = makeFolder({ ...files, "tools/all.json": tools.with(0, { ...tools[0], channels: ["mcp"] }) });
  const client = new Client({ name: "test", version: "1.0.0" });
  const args = [MAIN, "mcp", "--as", "ada@example.com"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, stderr: "ignore" }));
  onTestFinished(() => client.close());
  const listed = (await client.listTools()).tools;
  expect(listed.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)])).toEqual([
    ["refund_order", ["order_id"]],
  ]);
  const refund = (order_id) => client.callTool({ name: "refund_order", arguments: { order_id } });
  expect((await refund("ORD-1002")).content[0].text).toContain("Returns close after 30 days.");
  expect([(await refund("ORD-1003"))._meta["splicebox/code"], writes()]).toEqual(["needs_team", []]);
});

test("pull and push carry rules both ways, and then find no difference", async () => {
  const [from, to] = [await startTestServer(), await startTestServer()];
  const [refund, ...reads] = refundTools();
  const parameters = [
    ...refund.parameters,
    { name: "version", type: "integer", location: "body", value: 2 },
    { name: "state", location: "body", value: "'open'" },
    { name: "tip", type: "number", location: "body", no_limit: true },
  ];
  const rules = [...refund.rules, { require: "!has(args.tip)\n  || args.state != 'a: #1'", message: "No: 1, 2" }];
  await from.request("POST", "/imports/tools", { tools: [{ ...refund, parameters, rules }, ...reads] });
  const cwd = makeFolder({ "splicebox.yaml": "languages: [en]\n" });
  async function toolSteps({ url, key }, command) {
    const env = { SPLICEBOX_SERVER: url, SPLICEBOX_API_KEY: key };
    const { steps } = JSON.parse((await splicebox([command, "--yes", "--json"], { cwd, env })).stdout);
    return steps.filter(({ kind }) => kind === "tool").length;
  }
  const counts = [];
  for (const step of [
    [from, "pull"],
    [from, "pull"],
    [from, "push"],
    [to, "push"],
    [to, "pull"],
  ])
    counts.push(await toolSteps(...step));
  expect(counts).toEqual([3, 0, 0, 3, 0]);
  expect((await to.request("GET", "/tools/refund_order")).body).toMatchObject({ rules, lookups: refund.lookups });
});

test.each([
  ["ORD-1001", "call"],
  ["ORD-1002", "refused"],
  ["ORD-1003", "team"],
])("a saved conversation about %s says which mock to add, and then passes", async (id, outcome) => {
  const [server, { tools, files }] = [await startTestServer(), await openShop()];
  await server.request("POST", "/imports/tools", { tools });
  const chat = await converse(server, { playground: true, visitor: { email: "ada@example.com" } });
  const reply = await chat.say(`Please refund order ${id}`);
  if (reply.confirmation) await chat.approve(reply);

  const { text } = (await server.request("GET", `${chat.path}/check`)).body;
  expect(text).toMatch(/^# .*\n# Add under mocks .* get_order: .*# {3}order\.delivered = /s);
  const check = parse(text);
  expect(check.turns.at(-1).expect[outcome]).toBe("refund_order");
  const mocks = { ...check.mocks, get_order: { body: ORDERS[id] } };
  const cwd = makeFolder({ ...files, "checks/saved.json": { ...check, mocks } });
  expect((await splicebox(["check"], { cwd })).stdout).toContain("1 passed");
});
