import { expect, test } from "vitest";
import { ada, serve } from "./toolbox.js";

const id = { name: "id" };
const tools = [
  { name: "get_order", url: "@/orders/{id}", parameters: [id], owner: { path: "email", equals: "{{visitor.email}}" } },
  {
    name: "cancel_order",
    method: "POST",
    url: "@/orders/{id}/cancel",
    parameters: [{ ...id, from: { tool: "get_order", path: "id" } }],
  },
  { name: "subscribe", method: "POST", query_params: { shop: "{{page.shop}}" }, pinned: true },
];

async function shop() {
  const entries = [];
  const order = { id: "1", email: ada.email };
  const answer = () => ({ json: order, headers: { "cache-control": "private, max-age=600" } });
  const audit = { record: ({ tool, code }) => entries.push([tool, code]) };
  return { ...(await serve(tools, answer, { audit })), order, entries };
}

test("check reads whose record it is, and sends no write", async () => {
  const { toolbox, requests, entries } = await shop();
  expect(await toolbox.check("cancel_order", { id: "1" }, { visitor: ada })).toEqual({ ok: true });
  expect((await toolbox.check("cancel_order", { id: "2" }, { visitor: ada })).code).toBe("other_identity");
  expect(requests.map(({ method }) => method)).toEqual(["GET", "GET"]);
  expect(entries.filter(([tool]) => tool === "cancel_order")).toEqual([["cancel_order", "other_identity"]]);
});

test("the call checks again, and neither trusts a cached answer", async () => {
  const { toolbox, requests, order } = await shop();
  await toolbox.call("get_order", { id: "1" }, { visitor: ada });
  await toolbox.check("cancel_order", { id: "1" }, { visitor: ada });
  order.email = "bob@example.com";
  expect((await toolbox.call("cancel_order", { id: "1" }, { visitor: ada })).code).toBe("other_identity");
  expect(requests.map(({ method }) => method)).toEqual(["GET", "GET", "GET"]);
});

test("with no from rule, it refuses what the call would, and sends nothing", async () => {
  const { toolbox, requests } = await shop();
  const results = await Promise.all([
    toolbox.check("subscribe", {}, { page: { shop: "a" } }),
    toolbox.check("subscribe"),
    toolbox.check("subscribe", { colour: "red" }),
    toolbox.check("cancel_order", { id: "1" }),
    toolbox.check("nothing"),
  ]);
  const codes = [undefined, "missing_value", "invalid_arguments", "verification_required", "unknown_tool"];
  expect([results.map(({ code }) => code), requests]).toEqual([codes, []]);
});

test("the checked value reaches a read that calls it by another name", async () => {
  const parameters = [{ name: "order", required: true, from: { tool: "get_order", path: "id" } }];
  const { toolbox, requests } = await serve([tools[0], { method: "POST", parameters }], () => ({
    json: { id: 1, email: ada.email },
  }));
  const codes = [];
  for (const order of ["1", "2"]) codes.push((await toolbox.call("look_up", { order }, { visitor: ada })).code);
  expect(codes).toEqual([undefined, "other_identity"]);
  expect(requests.map(({ url }) => url)).toEqual(["/orders/1", "/?order=1", "/orders/2"]);
});

test("a profile says whether its tool is pinned", async () => {
  const { offered } = (await shop()).toolbox.survey({ visitor: ada });
  expect(offered.filter(({ pinned }) => pinned).map(({ name }) => name)).toEqual(["subscribe"]);
});
