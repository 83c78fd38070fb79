import { describe, expect, test } from "vitest";
import { setPlan } from "../../src/workspace/team/members/workspaces.js";
import { startTestServer } from "../support/server.js";
import { addShop, CUSTOMER, RETURN_RULES, refundTool, SHOP_KEY } from "../support/shop.js";
import { STORES } from "../support/stores.js";

const verdictsOf = ({ report }) => report.rules.map(({ verdict }) => verdict);

async function start(kind, more = RETURN_RULES, options = undefined) {
  const server = await startTestServer(kind, options);
  const shop = await addShop(server);
  const tool = refundTool(shop.origin, more);
  expect((await server.request("POST", "/tools", tool)).status).toBe(201);
  const post = async (path, args, body) =>
    (await server.request("POST", path, { arguments: args, visitor: CUSTOMER, ...body })).body;
  return { server, shop, tool, post };
}

describe.each(STORES)("on %s", (kind) => {
  test("a dry run makes the lookups, gives each rule's verdict, and sends no write", async () => {
    const { shop, tool, post } = await start(kind);
    for (const [path, body] of [
      ["/tools/refund_order/test", { dry_run: true }],
      ["/drafts/test", { dry_run: true, tool }],
    ]) {
      const passed = await post(path, { order_id: "1001", amount: 50 }, body);
      expect(passed).toMatchObject({ ok: true, dry_run: true, exchanges: [] });
      expect(passed.terms.details).toEqual([{ label: "Refund", value: "€50.00" }]);
      expect(passed.report.lookups).toMatchObject([{ name: "order", data: { status: "delivered" } }]);
      expect(passed.report.rules[1]).toMatchObject({ verdict: "passed", values: { "args.amount": 50 } });

      const large = await post(path, { order_id: "1001", amount: 250 }, body);
      expect(large).toMatchObject({ ok: false, code: "needs_team", terms: { teamRules: [{ index: 1 }] } });
      const late = await post(path, { order_id: "1002", amount: 250 }, body);
      expect([late.code, late.reason]).toEqual(["refused_by_rule", "Returns close 30 days after delivery."]);
      expect([verdictsOf(large), verdictsOf(late)]).toEqual([
        ["passed", "team"],
        ["refused", "team"],
      ]);
    }
    expect(shop.writes()).toEqual([]);
  });
});

test("a real test has the report and the terms too, and stops at a team rule", async () => {
  const { shop, post } = await start();
  expect((await post("/tools/refund_order/test", { order_id: "1001", amount: 250 })).code).toBe("needs_team");
  expect(shop.writes()).toEqual([]);
  const sent = await post("/tools/refund_order/test", { order_id: "1001", amount: 50 });
  expect(sent).toMatchObject({ ok: true, status: 200, terms: { details: [{ label: "Refund" }] } });
  expect([sent.dry_run, verdictsOf(sent), shop.writes().length]).toEqual([undefined, ["passed", "passed"], 1]);
});

test("a draft with half-built parts still shows its lookups' data, and never passes or sends", async () => {
  const { shop, tool, post } = await start();
  const draft = {
    ...tool,
    parameters: [...tool.parameters, { name: "fee", location: "body", value: "order.total *" }],
    lookups: { ...tool.lookups, again: { tool: "get_order" } },
    rules: [{ require: "" }, { require: "again.total > 0" }, { require: "order.status == 'delivered'" }, null],
    confirm_details: [{ label: "", value: "" }],
    translations: { de: { Refund: "" } },
  };
  const args = { order_id: "1001", amount: 50 };
  const result = await post("/drafts/test", args, { dry_run: true, tool: draft });
  expect(result).toMatchObject({ ok: false, code: "rule_undecided", dry_run: true });
  expect(verdictsOf(result)).toEqual(["undecided", "undecided", "passed", "undecided"]);
  expect(result.report.lookups).toMatchObject([
    { name: "order", data: { total: "349.00" } },
    { name: "again", problem: expect.stringContaining("get_order needs order_id") },
  ]);
  expect((await post("/drafts/test", args, { tool: draft })).code).toBe("invalid_tool");
  const elsewhere = await post("/drafts/test", args, { dry_run: true, tool: { ...draft, url: "nowhere" } });
  expect(elsewhere.issues.map(({ path }) => path)).toContain("url");
  expect(shop.writes()).toEqual([]);
});

test("a lookup shows nobody more than a test of its tool would", async () => {
  const { server, shop, tool, post } = await start();
  const body = { arguments: { order_id: "1001", amount: 5 }, dry_run: true, tool };
  const [editor, support] = [await server.as("editor"), await server.as("support")];
  expect((await support.request("POST", "/drafts/test", body)).status).toBe(403);
  expect((await editor.request("POST", "/drafts/test", { ...body, visitor: CUSTOMER })).status).toBe(403);
  const asSelf = await editor.request("POST", "/drafts/test", body);
  expect([asSelf.body.ok, asSelf.text.includes("349.00")]).toEqual([false, false]);

  const details = [{ label: "Key", value: "order.served_for.split('').join('-')" }];
  const echoed = await post("/drafts/test", body.arguments, {
    dry_run: true,
    tool: { ...tool, confirm_details: details },
  });
  expect(echoed.report.lookups[0].data.served_for).toBe("Bearer [redacted]");
  expect(JSON.stringify(echoed).replaceAll("-", "")).not.toContain(SHOP_KEY.replaceAll("-", ""));

  const sneaky = { ...tool, name: "other", lookups: { ...tool.lookups, done: { tool: "refund_order" } } };
  await post("/drafts/test", body.arguments, { dry_run: true, tool: sneaky });
  expect(shop.writes()).toEqual([]);
});

test("a program gets the rules' codes, cannot approve, and never sees what code filled in", async () => {
  const parameters = [{ name: "order_id" }, { name: "amount", type: "number", location: "body", value: "order.total" }];
  const { server, shop, post } = await start("sqlite", { ...RETURN_RULES, parameters, confirm_details: undefined });
  const call = (order_id, body) => post("/tools/refund_order/call", { order_id }, body);
  expect(await call("1002")).toMatchObject({ code: "refused_by_rule", reason: expect.stringContaining("30 days") });
  const waiting = await call("1001");
  expect(waiting.code).toBe("needs_team");
  expect(waiting.terms).toEqual({ details: [], teamRules: [{ index: 1, require: "args.amount <= 200" }] });

  const { terms } = await post("/tools/refund_order/test", { order_id: "1001" }, { dry_run: true });
  expect(terms.values).toEqual({ amount: 349 });
  const approved = { digest: terms.digest, teamRules: [1] };
  for (const path of ["/tools/refund_order/call", "/tools/refund_order/test"])
    expect((await post(path, { order_id: "1001" }, { approved })).code).toBe("invalid_request");

  await server.request("PATCH", "/tools/refund_order", { channels: ["mcp"] });
  const overMcp = await fetch(`${server.url}/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${server.key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "splicebox-visitor": JSON.stringify(CUSTOMER),
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "refund_order", arguments: { order_id: "1001" }, _meta: { approved } },
    }),
  }).then((response) => response.text());
  expect(overMcp).toContain("needs_team");
  expect(overMcp).not.toContain("349");
  expect(shop.writes()).toEqual([]);
});

test("a tool that the plan has no room for is not read through a lookup", async () => {
  const { server, shop, tool, post } = await start();
  const source = (await server.request("GET", "/tools/get_order")).body;
  const copy = { ...source, auth: { type: "bearer", token: SHOP_KEY } };
  for (const name of ["third", "fourth", "fifth", "sixth", "seventh"])
    await server.request("POST", "/tools", { ...copy, name });
  await setPlan(server.services.store, server.workspaceId, "growth");
  const args = { order_id: "1001", amount: 5 };
  expect((await post("/tools/seventh/test", { order_id: "1001" })).code).toBe("plan_limit");
  const lookups = { order: { ...tool.lookups.order, tool: "seventh" } };
  expect((await post("/drafts/test", args, { dry_run: true, tool: { ...tool, lookups } })).ok).toBe(false);
  expect(shop.requests).toEqual([]);
});
