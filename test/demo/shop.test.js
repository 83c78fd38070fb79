import { expect, onTestFinished, test } from "vitest";
import { awaitJob } from "../../src/call/await-job.js";
import { createRuntime } from "../../src/call/runtime.js";
import { startShop } from "../../src/demo/shop.js";
import { loadProject } from "../../src/project/load.js";
import { toolboxOf } from "../../src/project/toolbox.js";
import { visitorAs } from "../../src/project/visitor.js";

const ada = { visitor: visitorAs("ada@example.com") };

/** The shop and its folder, on a clock that only sleeping moves. */
async function openShop(overrides = {}) {
  let time = Date.parse("2031-03-03T09:00:00Z");
  const now = () => time;
  const shop = await startShop(now);
  const project = loadProject(shop.dir, { variables: { ...shop.variables, ...overrides } });
  const sleep = async (ms) => {
    time += ms;
  };
  const runtime = createRuntime({ allow: project.allow, now, sleep });
  onTestFinished(() => Promise.all([runtime.close(), shop.close()]));
  return toolboxOf(project, runtime);
}

test("the catalogue answers in the visitor's language, with a card, and can be cached", async () => {
  const { call } = await openShop();
  const english = await call("search_plants", { q: "ferns" });
  expect(english.card.items[0]).toEqual({
    image: expect.stringMatching(/PL-101\.svg$/),
    title: "Boston fern",
    subtitle: "Shade and damp air",
    value: "€18.50",
    badge: "In stock",
  });
  expect(english.data).toHaveLength(3);
  expect(await call("search_plants", { q: "ferns" })).toMatchObject({ cached: true });
  expect((await call("search_plants", { q: "Farne" }, { language: "de-AT" })).data[0].name).toBe("Schwertfarn");
  const nothing = await call("search_plants", { q: "bicycles" });
  expect([nothing.empty, nothing.card]).toEqual([true, undefined]);
});

test.each([
  ["Monstera", ["Monstera"]],
  ["birds nest fern", ["Bird's nest fern"]],
  ["succulents", ["Snake plant", "Golden barrel cactus"]],
  ["a plant for a dark room", ["Bird's nest fern", "Snake plant"]],
  ["something safe for cats", ["Boston fern", "Maidenhair fern", "Bird's nest fern", "Moth orchid"]],
  ["non-toxic low light plants", ["Bird's nest fern"]],
  ["eine Pflanze für ein dunkles Zimmer", ["Bird's nest fern", "Snake plant"]],
  ["Monstera safe for cats", []],
  ["toxic to cats", []],
  ["cat food", []],
  ["olive tree", []],
  ["TV", []],
])("a search for %s finds %j", async (q, names) => {
  const { data } = await (await openShop()).call("search_plants", { q });
  expect(data.map(({ name }) => name)).toEqual(names);
});

test("a plant that is sold out says so", async () => {
  const { card } = await (await openShop()).call("search_plants", { q: "Orchideen" }, { language: "de" });
  expect(card).toMatchObject({ title: "Pflanzen in unserem Laden", items: [{ badge: "Ausverkauft" }] });
});

test("each customer's listing holds their own orders, newest first", async () => {
  const { call } = await openShop();
  const list = (email) => call("list_purchases", {}, { visitor: visitorAs(email) });
  expect((await list("ada@example.com")).data.map(({ id }) => id)).toEqual([
    "ORD-4821",
    "ORD-4802",
    "ORD-4790",
    "ORD-4655",
  ]);
  expect((await list("grace@example.com")).card).toEqual({
    title: "Your orders",
    items: [{ title: "ORD-5107", subtitle: "Monstera", value: "Mar 3, 2031", badge: "Being packed" }],
  });
  expect((await list("new@example.com")).empty).toBe(true);
  expect(await call("list_purchases", {})).toMatchObject({ code: "verification_required" });
});

test("an order is shown to its owner only", async () => {
  const { call } = await openShop();
  const args = { order_id: "ORD-4821" };
  expect((await call("get_order", args, ada)).data).toMatchObject({ status: "shipped", delivery_date: "2031-03-05" });
  expect(await call("get_order", args, { visitor: visitorAs("grace@example.com") })).toMatchObject({ status: 404 });
  expect(await call("get_order", args)).toMatchObject({ code: "verification_required" });
});

test("a booking is made once for each idempotency key", async () => {
  const { call } = await openShop();
  const book = (idempotencyKey, date = "2031-03-04") =>
    call("book_repotting", { date, time: "15:00" }, ada, { idempotencyKey });
  expect([await book("a"), await book("a"), await book("b")].map(({ data }) => data.id)).toEqual([
    "BK-1001",
    "BK-1001",
    "BK-1002",
  ]);
  expect(await book("c", "2030-01-01")).toMatchObject({ status: 422 });
});

test("a quote outlasts its call, and is followed up", async () => {
  const toolbox = await openShop();
  const first = await toolbox.call("get_bulk_quote", { quantity: 40 });
  expect(first.pending).toEqual({ tool: "get_bulk_quote", id: "QT-301" });
  expect(await awaitJob(toolbox, first, {}, { signal: AbortSignal.abort() })).toBe(first);
  expect((await awaitJob(toolbox, first, {})).card.metric).toEqual({ label: "Total", value: "€660.00" });
});

test("gift cards are read with an OAuth token", async () => {
  const { call } = await openShop();
  expect((await call("get_gift_card", { code: "GC-7733" })).data.balance_cents).toBe(2500);
});

test("other keys are refused", async () => {
  const { call } = await openShop({
    DEMO_SIGNING_KEY: "not-the-shop's-signing-key",
    DEMO_CLIENT_SECRET: "nor-its-client-secret",
  });
  expect(await call("search_plants", { q: "fern" })).toMatchObject({ code: "http_error", status: 401 });
  expect(await call("get_gift_card", { code: "GC-7733" })).toMatchObject({ code: "auth_failed" });
});

test("a return needs a delivered order of one's own, inside the window, and a large one needs the team", async () => {
  const { call } = await openShop();
  const codes = [];
  for (const order_id of ["ORD-4821", "ORD-4655", "ORD-4802", "ORD-5107"])
    codes.push((await call("return_order", { order_id }, ada)).code);
  expect(codes).toEqual(["refused_by_rule", "refused_by_rule", "needs_team", "not_found"]);
});

test("an order is refunded once, also when two requests pass the rules together", async () => {
  const { call } = await openShop();
  const send = () => call("return_order", { order_id: "ORD-4790" }, ada);
  const results = await Promise.all([send(), send()]);
  expect(results.flatMap(({ data }) => data ?? [])).toEqual([
    { id: "RET-2001", order_id: "ORD-4790", refund_cents: 1200 },
  ]);
  expect(await send()).toMatchObject({ reason: "This order has already been returned." });
});
