import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, streamText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, onTestFinished, test } from "vitest";
import { ToolCallError, toAiSdkTools } from "../../src/ai-sdk/index.js";
import { createToolbox } from "../../src/index.js";
import { startProvider } from "../models/wire.js";
import { startApi } from "../support/api.js";

const ada = { id: "lead_1", verified: true, email: "ada@example.com" };
const orderId = { name: "order_id", description: "The order number, like ORD-4821" };
const done = { words: ["Done."] };
const calling = (name, args) => ({ call: { name, arguments: JSON.stringify(args) } });

function answer({ url }) {
  if (url.includes("ORD-404")) return { status: 404, json: { error: "No such order. Did you mean ORD-9404?" } };
  if (url.includes("ORD-500")) return { status: 500, json: { error: "database password is hunter2" } };
  return { json: { id: "ORD-7733", status: "Shipped", parcel: "PK-88120" } };
}

async function shop(...steps) {
  const [api, provider] = await Promise.all([startApi(answer), startProvider("openai-compatible", ...steps)]);
  const definitions = [
    {
      name: "get_order",
      url: "/orders/{order_id}",
      parameters: [orderId, { name: "filter[coupon_code]" }],
      card: { title: "id" },
    },
    { name: "get_parcel", url: "/parcels/{parcel_id}", parameters: [{ name: "parcel_id" }] },
    {
      name: "cancel_order",
      method: "POST",
      url: "/orders/{order_id}/cancel",
      parameters: [orderId, { name: "refund_email" }],
    },
    { name: "list_orders", url: "/orders", verified_only: true, parameters: [{ name: "email" }] },
  ];
  const toolbox = createToolbox({
    tools: definitions.map((tool) => ({ ...tool, description: `Use ${tool.name}.`, url: api.origin + tool.url })),
    allow: [api.host],
  });
  onTestFinished(() => toolbox.close());
  const model = createOpenAICompatible({ name: "stand-in", baseURL: provider.config.baseUrl })("scripted");

  async function run(said, context) {
    const messages = typeof said === "string" ? [{ role: "user", content: said }] : said;
    const result = streamText({ model, messages, tools: toAiSdkTools(toolbox, context), stopWhen: stepCountIs(4) });
    const parts = (await result.steps).flatMap((step) => step.content);
    const of = (type) => parts.filter((part) => part.type === type);
    const history = [...messages, ...(await result.response).messages];
    const decide = (approved) => [
      ...history,
      {
        role: "tool",
        content: [{ type: "tool-approval-response", approvalId: of("tool-approval-request")[0].approvalId, approved }],
      },
    ];
    return { of, decide, codes: of("tool-error").map(({ error }) => error.code) };
  }
  return { run, toolbox, provider, sent: api.requests, urls: () => api.requests.map(({ url }) => url) };
}

test("the model reads a result's text, and the application gets its data and card", async () => {
  const { run, urls, provider } = await shop(calling("get_order", { order_id: "ORD-7733" }), done);
  const { of } = await run("Where is ORD-7733?");
  expect(urls()).toEqual(["/orders/ORD-7733"]);
  const [{ output }] = of("tool-result");
  expect(output).toMatchObject({ data: { status: "Shipped" }, card: { title: "ORD-7733" } });
  expect(provider.sent(1).messages.at(-1).content).toBe(output.text);
});

test("generateText takes the tools too", async () => {
  const { toolbox, urls } = await shop();
  const model = new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: "tool-call", toolCallId: "1", toolName: "get_order", input: '{"order_id":"ORD-7733"}' }],
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    },
  });
  await generateText({ model, prompt: "Where is ORD-7733?", tools: toAiSdkTools(toolbox) });
  expect(urls()).toEqual(["/orders/ORD-7733"]);
});

test("an invented value is not sent, however often the model repeats it", async () => {
  const invented = { words: ["That is ORD-4821."], ...calling("get_order", { order_id: "ORD-4821" }) };
  const { run, urls, provider } = await shop(invented, invented, done);
  expect((await run("Where is my order?")).codes).toEqual(["ungrounded", "ungrounded"]);
  expect(urls()).toEqual([]);
  expect(provider.sent(1).messages.at(-1).content).toContain("order_id");
});

test("an optional value is sent under its own name when it was said, and left out when it was not", async () => {
  const lookup = calling("get_order", { order_id: "ORD-7733", filter_coupon_code: "SAVE20" });
  const { run, urls } = await shop(lookup, done, lookup, done);
  await run([{ role: "user", content: [{ type: "text", text: "Did SAVE20 apply to ORD-7733?" }] }]);
  await run("Where is ORD-7733?");
  expect(urls().map(decodeURIComponent)).toEqual(["/orders/ORD-7733?filter[coupon_code]=SAVE20", "/orders/ORD-7733"]);
});

test("an earlier result is a source, and an earlier failure is not", async () => {
  const order = (order_id) => calling("get_order", { order_id });
  const { run, urls } = await shop(
    order("ORD-7733"),
    calling("get_parcel", { parcel_id: "PK-88120" }),
    done,
    order("ORD-404"),
    order("ORD-9404"),
    done,
  );
  await run("Track the parcel of ORD-7733.");
  expect((await run("Where is ORD-404?")).codes).toEqual(["http_error", "ungrounded"]);
  expect(urls()).toEqual(["/orders/ORD-7733", "/parcels/PK-88120", "/orders/ORD-404"]);
});

test("wrong arguments go back to the model", async () => {
  const { run, urls } = await shop(calling("get_order", { id: "ORD-7733" }), calling("get_order", ["ORD-7733"]), done);
  expect([(await run("Where is ORD-7733?")).codes, urls()]).toEqual([["invalid_arguments", "invalid_arguments"], []]);
});

test("a failure's detail reaches the owner's code, and neither the model nor serialised steps", async () => {
  const { run, provider } = await shop(calling("get_order", { order_id: "ORD-500" }), done);
  const [part] = (await run("Where is ORD-500?")).of("tool-error");
  expect(part.error).toBeInstanceOf(ToolCallError);
  expect(part.error.detail).toContain("hunter2");
  expect(JSON.stringify([part, provider.sent(1)])).not.toContain("hunter2");
});

test("an account tool is there for a verified visitor only, and for their own account", async () => {
  const { run, toolbox, urls } = await shop(
    calling("list_orders", { email: "bob@example.com" }),
    calling("list_orders", {}),
    done,
  );
  expect(toAiSdkTools(toolbox)).not.toHaveProperty("list_orders");
  expect((await run("Show the orders of bob@example.com", { visitor: ada })).codes).toEqual(["other_identity"]);
  expect(urls()).toEqual(["/orders?email=ada%40example.com"]);
});

const cancel = calling("cancel_order", { order_id: "ORD-7733" });

test("a write waits for approval, and a double click sends it once", async () => {
  const { run, urls, sent } = await shop(cancel, done);
  const approved = (await run("Cancel ORD-7733.")).decide(true);
  expect(urls()).toEqual([]);
  await Promise.all([run(approved), run(approved)]);
  expect(urls()).toEqual(["/orders/ORD-7733/cancel"]);
  expect(sent[0].headers["idempotency-key"]).toMatch(/^[\da-f]{32}$/);
});

test("a write that is turned down is not sent", async () => {
  const { run, urls } = await shop(cancel, done);
  await run((await run("Cancel ORD-7733.")).decide(false));
  expect(urls()).toEqual([]);
});

test("nobody is asked to approve a value that they did not give, even an optional one", async () => {
  const { run, urls } = await shop(
    calling("cancel_order", { order_id: "ORD-7733", refund_email: "eve@example.com" }),
    done,
  );
  const { of, codes } = await run("Cancel ORD-7733.");
  expect([of("tool-approval-request"), codes, urls()]).toEqual([[], ["ungrounded"], []]);
});

test("a loop that ignores needsApproval cannot make the write", async () => {
  const { toolbox, urls } = await shop();
  const options = { toolCallId: "1", messages: [{ role: "user", content: "Cancel ORD-7733." }] };
  await expect(toAiSdkTools(toolbox).cancel_order.execute({ order_id: "ORD-7733" }, options)).rejects.toMatchObject({
    code: "not_approved",
  });
  expect(urls()).toEqual([]);
});
