import { expect, onTestFinished, test } from "vitest";
import { createRuntime, createToolbox } from "../../src/index.js";
import { startApi } from "../support/api.js";
import { ada, bob, fakeClock, gate, serve } from "./toolbox.js";

const cacheable =
  (control = "max-age=60", more = {}) =>
  ({ index }) => ({ headers: { "cache-control": control, ...more }, json: { index } });

test.each([
  ["max-age=60", { age: "20" }, 40],
  ["max-age=5, S-MAXAGE=30", {}, 30],
])("%s with %j is reused for %i s", async (control, more, seconds) => {
  const clock = fakeClock();
  const { call } = await serve({}, cacheable(control, more), clock.options);
  const cached = [];
  for (const step of [0, seconds * 1000 - 1, 1]) {
    clock.advance(step);
    cached.push((await call()).cached);
  }
  expect(cached).toEqual([false, true, false]);
});

test.each([
  ["a public response", {}, cacheable(), [{ visitor: ada }, { visitor: bob }], true],
  ["a request that differs only in its id", { headers: { "X-Trace": "{{request_id}}" } }, cacheable(), [{}, {}], true],
  [
    "a private response for the same visitor",
    {},
    cacheable("private, max-age=60"),
    [{ visitor: ada }, { visitor: ada }],
    true,
  ],
  ["a private response for nobody in particular", {}, cacheable("private, max-age=60"), [{}, {}], false],
  [
    "a visitor whose proven address changed",
    { verified_only: true },
    cacheable(),
    [{ visitor: ada }, { visitor: { ...ada, email: bob.email } }],
    false,
  ],
  [
    "another page value",
    { headers: { "X-Shop": "{{page.shop}}" } },
    cacheable(),
    [{ page: { shop: 1 } }, { page: { shop: 2 } }],
    false,
  ],
  ["Vary: *", {}, cacheable("max-age=60", { vary: "*" }), [{}, {}], false],
  ["a read sent by POST", { method: "POST", effect: "read" }, cacheable(), [{}, {}], false],
])("%s", async (_, tool, answer, [first, second], reused) => {
  const { call } = await serve(tool, answer);
  await call({}, first);
  expect((await call({}, second)).cached).toBe(reused);
});

test("changing a result does not change the cache", async () => {
  const { call } = await serve({}, cacheable());
  (await call()).data.index = "changed";
  expect((await call()).data).toEqual({ index: 0 });
});

test("a read that a write overtook is not kept", async () => {
  const held = gate();
  const { call, toolbox } = await serve([{}, { name: "save", method: "POST" }], async (request) => {
    if (request.index === 0) await held.pass();
    return cacheable()(request);
  });
  const slow = call();
  await held.reached;
  await toolbox.call("save");
  held.open();
  await slow;
  expect((await call()).cached).toBe(false);
});

test("toolboxes on one runtime share entries only within a workspace and with the same secrets", async () => {
  const api = await startApi(cacheable());
  const runtime = createRuntime({ allow: [api.host] });
  onTestFinished(runtime.close);
  const tools = [
    { name: "stock", description: "Stock.", url: api.origin, auth: { type: "hmac", secret: "{{secret.K}}" } },
  ];
  const cached = [];
  for (const [workspaceId, key] of ["a1", "a1", "b1", "a2"]) {
    const toolbox = createToolbox({ tools, runtime, workspaceId, secrets: { K: key.repeat(16) } });
    cached.push((await toolbox.call("stock")).cached);
    await toolbox.close();
  }
  expect(cached).toEqual([false, true, false, false]);
});
