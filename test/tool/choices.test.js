import { describe, expect, test } from "vitest";
import { createToolbox } from "../../src/index.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const API = "https://api.shop.example";
const owner = { path: "email", equals: "{{visitor.email}}" };
const visitor = { verified: true, email: "ada@example.com" };
const tool = (name, more) => ({ name, description: "Finds a thing.", url: `${API}/things`, ...more });
const listing = (more) => tool("list_orders", { owner, ...more });
const lookup = (parameter, more) => tool("get_order", { parameters: [{ name: "order_id", ...parameter }], ...more });
const choices = { tool: "list_orders" };

function profileOf(tools) {
  const { offered, withheld } = createToolbox({ tools }).survey({ visitor });
  return [...offered, ...withheld.map(({ tool }) => tool)].find(({ name }) => name === tools[0].name);
}

function issuesOf(tools) {
  try {
    createToolbox({ tools });
    return [];
  } catch ({ issues }) {
    return issues.map(({ path, message }) => `${path}: ${message}`);
  }
}

test("a profile names each parameter's sources, and its schema has none of them", () => {
  const from = { tool: "list_orders", path: "orders.id" };
  const profile = profileOf([lookup({ choices, from }), listing()]);
  expect(profile.valueSources).toEqual({
    order_id: [
      { tool: "list_orders", path: "id", by: "choices" },
      { ...from, by: "from" },
    ],
  });
  expect(JSON.stringify(profile.parameters)).not.toContain("list_orders");
});

test("a JSON Schema property can name a listing, and keeps a `choices` of any other shape as its own note", () => {
  const withChoices = (written) =>
    profileOf([tool("get_order", { parameters: { properties: { kind: { choices: written } } } }), listing()]);
  const named = withChoices({ ...choices, path: "number" });
  expect(named.valueSources.kind).toEqual([{ tool: "list_orders", path: "number", by: "choices" }]);
  expect(named.parameters.properties.kind).toEqual({ "x-in": "query" });
  for (const note of [["a", "b"], "a or b", 3, null, { tool: "A tool", plant: "A plant" }]) {
    const { valueSources, parameters } = withChoices(note);
    expect([valueSources, parameters.properties.kind.choices]).toEqual([{}, note]);
  }
});

test.each([
  [{ choices: { tool: "list_order" } }, {}, /choices\.tool: There is no tool named list_order\..*list_orders/],
  [{ choices: { tool: "get_order" } }, {}, /choices\.tool: A tool cannot list its own choices/],
  [{ choices }, { method: "POST", owner: undefined }, /choices\.tool: list_orders is a write/],
  [{ choices }, { response_fields: ["number", "status"] }, /choices\.path: list_orders does not keep id/],
  [{ choices: ["a", "b"] }, {}, /choices: .*For fixed values, use enum/],
  [{ choices: { ...choices, pth: "id" } }, {}, /choices\.pth: Unknown field.*path/],
  [{ choices, value: "'A1'" }, {}, /choices: order_id is filled in by code/],
])("%j beside a listing with %j is refused", (parameter, more, expected) => {
  expect(issuesOf([lookup(parameter), listing(more)])).toEqual([expect.stringMatching(expected)]);
});

test("the records may lie under a key of the listing's data, and a listing may read the tool that names it", () => {
  expect(issuesOf([lookup({ choices }), listing({ response_fields: ["total", "orders.id"] })])).toEqual([]);
  const lookups = { order: { tool: "get_order" } };
  expect(issuesOf([lookup({ choices }), listing({ lookups })])).toEqual([]);
});

test("choices grant no ownership, and ask for no verification", () => {
  expect(issuesOf([lookup({ choices }, { verified_only: true }), listing()])).toEqual([
    expect.stringContaining("could give somebody else's order_id"),
  ]);
  expect(profileOf([lookup({ choices }), listing()])).toMatchObject({ verifiedOnly: false, tiedToVisitor: false });
});

test.each([
  [true, { owner }],
  [true, { verified_only: true, query_params: { email: "{{visitor.email}}" } }],
  [true, { verified_only: true, headers: { "X-Customer": "{{visitor.id}}" } }],
  [true, { verified_only: true, forward_identity: true, identity_secret: "a-key-that-is-long-enough-to-sign-with" }],
  [true, { parameters: [{ name: "order_id", required: true, from: { ...choices, path: "id" } }] }],
  [false, { verified_only: true }],
  [false, { verified_only: true, owner: "anyone" }],
  [false, { verified_only: true, query_params: { email: "{{visitor.email|all}}" } }],
  [false, {}],
])("tiedToVisitor is %s for %j", (expected, fields) => {
  expect(profileOf([tool("find", fields), listing()]).tiedToVisitor).toBe(expected);
});

describe.each(STORES)("on %s", (kind) => {
  test("a listing stays, and stays a read, while a tool takes its choices from it", async () => {
    const { request } = await startTestServer(kind);
    const tools = [lookup({ choices }), listing({ owner: undefined })];
    expect((await request("POST", "/tools", tools[0])).status).toBe(422);
    await request("POST", "/imports/tools", { tools });
    expect((await request("GET", "/tools/get_order")).body.parameters).toEqual(tools[0].parameters);
    const refusals = [
      await request("DELETE", "/tools/list_orders"),
      await request("POST", "/imports/tools", { tools: [], remove: ["list_orders"] }),
      await request("PATCH", "/tools/list_orders", { effect: "write" }),
    ];
    for (const { body } of refusals) expect(JSON.stringify(body)).toContain("get_order takes its choices from this");
    expect((await request("PATCH", "/tools/list_orders", { enabled: false })).status).toBe(200);
    await request("POST", "/imports/tools", { tools: [], remove: ["list_orders", "get_order"] });
    expect((await request("GET", "/tools/list_orders")).status).toBe(404);
  });
});
