import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText } from "ai";
import { expect, onTestFinished, test } from "vitest";
import { toAiSdkTools } from "../../src/ai-sdk/index.js";
import { createToolbox } from "../../src/index.js";
import { startProvider } from "../models/wire.js";
import { startApi } from "../support/api.js";

const MINUTE_MS = 60_000;
const ada = { id: "lead_1", verified: true, email: "ada@example.com" };
const orderId = { name: "order_id", description: "The order number, like ORD-4821" };
const done = { words: ["Done."] };
const calling = (name, args) => ({ call: { name, arguments: JSON.stringify(args) } });
const cancel = calling("cancel_order", { order_id: "ORD-7733" });

let shops = 0;

async function shop(...steps) {
  const orders = [{ id: "ORD-7733" }];
  const api = await startApi(({ url }) => ({ json: url.startsWith("/mine") ? { orders } : { id: "ORD-7733" } }));
  const provider = await startProvider("openai-compatible", ...steps);
  const write = (name, parameters, more) => ({
    name,
    method: "POST",
    url: `/${name}`,
    parameters: parameters.map((one) => ({ ...one, location: "body" })),
    ...more,
  });
  const definitions = [
    write("cancel_order", [orderId]),
    write("refund_order", [orderId, { name: "amount", type: "number" }, { name: "refund_email" }], { confirm: false }),
    write("ship_order", [orderId, { name: "country" }], { confirm: false }),
    write("return_order", [{ ...orderId, from: { tool: "list_orders", path: "orders.id" } }], {
      verified_only: true,
    }),
    write("credit_order", [orderId, { name: "amount", type: "number", value: "mine.orders[0].total" }], {
      owner: "anyone",
      lookups: { mine: { tool: "list_orders" } },
      rules: [
        { require: "args.amount > 0", message: "Nothing was paid." },
        { require: "args.amount <= 200", otherwise: "team", message: "We check large credits." },
      ],
      confirm_details: [{ label: "Credit", value: "args.amount", format: "money", currency: "EUR" }],
    }),
    { name: "list_orders", url: "/mine?email={{visitor.email}}", verified_only: true },
    { name: "get_order", url: "/order", parameters: [{ ...orderId, required: true }, { name: "coupon_code" }] },
  ];
  const clock = { now: Date.parse("2030-01-01T12:00:00Z") };
  const workspaceId = `shop-${shops++}`;
  function openToolbox(changes) {
    const tools = definitions.map((tool) => ({
      ...tool,
      ...changes,
      description: `Use ${tool.name}.`,
      url: api.origin + tool.url,
    }));
    const toolbox = createToolbox({ tools, workspaceId, allow: [api.host], now: () => clock.now });
    onTestFinished(() => toolbox.close());
    return toolbox;
  }
  const first = openToolbox();
  const model = createOpenAICompatible({ name: "stand-in", baseURL: provider.config.baseUrl })("scripted");

  async function run(said, { toolbox = first, context = { visitor: ada }, ...options } = {}) {
    const messages = typeof said === "string" ? [{ role: "user", content: said }] : said;
    const asked = [];
    const tools = toAiSdkTools(toolbox, context, { onApprovalRequest: (request) => asked.push(request), ...options });
    const errors = [];
    const result = streamText({ model, messages, tools, stopWhen: stepCountIs(4) });
    const answers = [];
    for await (const { type, error, approvalId } of result.fullStream) {
      if (type === "tool-error") errors.push(error);
      if (type === "tool-approval-request")
        answers.push({ type: "tool-approval-response", approvalId, approved: true });
    }
    const yes = [...messages, ...(await result.response).messages, { role: "tool", content: answers }];
    expect(asked).toHaveLength(answers.length);
    return { asked, yes, errors, codes: errors.map(({ code }) => code) };
  }
  const writes = () => api.requests.filter(({ method }) => method === "POST").map(({ body }) => JSON.parse(body));
  return { run, writes, clock, orders, openToolbox, told: () => provider.sent(-1).messages.at(-1).content };
}

test.each([
  ["website", 10 * MINUTE_MS - 1, 1],
  ["website", 10 * MINUTE_MS, 0],
  ["email", 24 * 60 * MINUTE_MS - 1, 1],
  ["email", 24 * 60 * MINUTE_MS, 0],
])("on the %s, a yes after %i ms sends %i writes", async (channel, wait, sent) => {
  const { run, writes, clock, told, openToolbox } = await shop(cancel, done);
  const options = { context: { visitor: ada, channel }, toolbox: openToolbox({ channels: [channel] }) };
  const { yes } = await run("Cancel ORD-7733.", options);
  clock.now += wait;
  await run(yes, options);
  await run(yes, options);
  expect(writes()).toHaveLength(sent);
  expect(/expired/.test(told())).toBe(sent === 0);
});

test("after an approval has expired, the model can ask again", async () => {
  const { run, writes, clock } = await shop(cancel, cancel, done);
  const { yes } = await run("Cancel ORD-7733.");
  clock.now += 60 * MINUTE_MS;
  const again = await run(yes);
  expect([again.codes, again.asked.length, writes()]).toEqual([["not_approved"], 1, []]);
});

test("an approval holds for a new toolbox, but not for another visitor or other arguments", async () => {
  const { run, writes, openToolbox } = await shop(cancel, done);
  const { yes } = await run("Cancel ORD-7733, not ORD-9000.");
  const changed = JSON.parse(JSON.stringify(yes).replace('"order_id":"ORD-7733"', '"order_id":"ORD-9000"'));
  expect((await run(changed)).codes).toEqual(["not_approved"]);
  expect((await run(yes, { context: { visitor: { ...ada, id: "lead_2" } } })).codes).toEqual(["not_approved"]);
  await run(yes, { toolbox: openToolbox() });
  expect(writes()).toEqual([{ order_id: "ORD-7733" }]);
});

test("processes that share a store share approvals, and one that does not is told why", async () => {
  const { run, writes, openToolbox } = await shop(cancel, done);
  const stored = new Map();
  const approvals = { set: async (key, value) => stored.set(key, value), get: async (key) => stored.get(key) ?? null };
  const { yes } = await run("Cancel ORD-7733.", { approvals });
  expect((await run(yes)).errors[0].detail).toContain("shared `approvals` store");
  await run(yes, { approvals, toolbox: openToolbox() });
  expect(writes()).toHaveLength(1);
  expect(() => toAiSdkTools(openToolbox(), {}, { approvals: {} })).toThrow(/approvals: give/);
});

test("nobody is asked to approve a write to another person's record", async () => {
  const { run, writes } = await shop(calling("return_order", { order_id: "ORD-9000" }), done);
  const { asked, codes } = await run("Return ORD-9000.");
  expect([asked, codes, writes()]).toEqual([[], ["other_identity"], []]);
});

test("ownership is checked again after the yes", async () => {
  const { run, writes, orders } = await shop(calling("return_order", { order_id: "ORD-7733" }), done);
  const { yes } = await run("Return ORD-7733.");
  orders.pop();
  expect([(await run(yes)).codes, writes()]).toEqual([["other_identity"], []]);
});

test("a write that needs no approval is never sent with an argument left out", async () => {
  const refund = calling("refund_order", { order_id: "ORD-7733", refund_email: "eve@example.com" });
  const { run, writes, told } = await shop(refund, done);
  expect([(await run("Refund ORD-7733.")).codes, writes()]).toEqual([["ungrounded"], []]);
  expect(told()).toContain("refund_email");
});

test("an amount that the visitor did not say forces an approval, is marked, and is sent after the yes", async () => {
  const args = { order_id: "ORD-7733", amount: 30 };
  const { run, writes } = await shop(calling("refund_order", args), done);
  const { asked, yes } = await run("Refund the lamp of ORD-7733.");
  expect([asked, writes()]).toMatchObject([[{ tool: "refund_order", arguments: args, unsourced: ["amount"] }], []]);
  await run(yes);
  expect(writes()).toEqual([args]);
});

test("an amount that the visitor said needs none", async () => {
  const { run, writes } = await shop(calling("refund_order", { order_id: "ORD-7733", amount: 30 }), done);
  expect([(await run("Refund 30 euros of ORD-7733.")).asked, writes().length]).toEqual([[], 1]);
});

test("a near match does not pass on a write", async () => {
  const { run, writes } = await shop(calling("ship_order", { order_id: "ORD-7733", country: "Iceland" }), done);
  expect([(await run("Ship ORD-7733 to Ireland.")).codes, writes()]).toEqual([["ungrounded"], []]);
});

test("the model is told what a read left out, and that does not make the value a source", async () => {
  const lookup = calling("get_order", { order_id: "ORD-7733", coupon_code: "SAVE20" });
  const { run, told } = await shop(lookup, lookup, done);
  await run("Where is ORD-7733?");
  expect(told()).toMatch(/^Sent without coupon_code/);
});

const credit = calling("credit_order", { order_id: "ORD-7733" });

test.each([
  [50, [], [{ order_id: "ORD-7733", amount: 50 }]],
  [60, ["terms_changed"], []],
  [0, ["refused_by_rule"], []],
])("an approval of 50 shows its details, and at %i gives %j", async (total, codes, sent) => {
  const { run, writes, orders } = await shop(credit, done);
  const approvals = new Map();
  orders[0].total = 50;
  const { asked, yes } = await run("Credit ORD-7733.", { approvals });
  expect(asked[0].details).toEqual([{ label: "Credit", value: "€50.00" }]);
  expect([...approvals.values()].every((value) => value === asked[0].expiresAt.toISOString())).toBe(true);
  orders[0].total = total;
  expect([(await run(yes, { approvals })).codes, writes()]).toEqual([codes, sent]);
});

test.each([
  [0, "refused_by_rule", "Nothing was paid."],
  [987, "needs_team", "We check large credits."],
])("nobody is asked to approve a credit of %i, and the model reads why", async (total, code, reason) => {
  const { run, writes, orders, told } = await shop(credit, done);
  orders[0].total = total;
  const { asked, errors } = await run("Credit ORD-7733.");
  expect([asked, writes()]).toEqual([[], []]);
  expect(errors).toMatchObject([{ code, reason }]);
  expect(told()).toContain(reason);
  expect(told() + JSON.stringify(errors)).not.toContain("987");
});
