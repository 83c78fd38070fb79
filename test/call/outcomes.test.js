import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRuntime } from "../../src/index.js";
import { gate, resultOf, serve } from "./toolbox.js";

const write = { method: "POST" };
const broken = () => {
  throw new Error("broken");
};

describe("a write", () => {
  test.each([
    [303, "outcome_unknown"],
    [500, "outcome_unknown"],
    [307, "redirected"],
    [409, "http_error"],
  ])("answered with %i ends as %s", async (status, code) => {
    expect(await resultOf(write, { status, headers: { location: "/next" }, body: "" })).toMatchObject({ code, status });
  });

  test("that got a 2xx has happened, whatever its body", async () => {
    for (const reply of [
      { headers: { "content-encoding": "gzip" }, body: "not gzip" },
      { body: "[".repeat(500) + "]".repeat(500) },
    ]) {
      expect(await resultOf(write, reply)).toMatchObject({ ok: true, truncated: true });
      expect((await resultOf({}, reply)).code).toBe("bad_response");
    }
    const { call } = await serve(write, (_, response) => void response.write('{"id":7,"no', () => response.destroy()));
    expect(await call()).toMatchObject({ ok: true, truncated: true, data: { id: 7 } });
  });

  test("that could not connect was not sent", async () => {
    const { call } = await serve(write, undefined, { dial: async () => broken() });
    expect((await call()).code).toBe("unreachable");
  });

  test("that is cancelled is unknown only if it had left", async () => {
    const held = gate();
    const { call, requests } = await serve(write, held.pass);
    const caller = new AbortController();
    const sent = call({}, {}, { signal: caller.signal });
    await held.reached;
    caller.abort();
    expect((await sent).code).toBe("outcome_unknown");
    expect(await call({}, {}, { signal: caller.signal })).toMatchObject({
      code: "timeout",
      detail: expect.stringContaining("cancelled"),
    });
    expect(requests).toHaveLength(1);
  });
});

describe("the audit sink", () => {
  test("hears of a write before it leaves and when it ends, and of refusals", async () => {
    const heard = [];
    const note = async ({ id, tool, code, status }) =>
      void heard.push({ id, tool, code, status, sent: requests.length });
    const { call, toolbox, requests } = await serve(write, undefined, { audit: { beforeWrite: note, record: note } });
    await call();
    await toolbox.call("nothing");
    const id = requests[0].headers["x-splice-request-id"];
    expect(heard).toMatchObject([
      { id, code: "outcome_unknown", sent: 0 },
      { id, code: undefined, status: 200, sent: 1 },
      { tool: "nothing", code: "unknown_tool" },
    ]);
  });

  test.each([
    ["throws", broken],
    ["never answers", () => new Promise(() => {})],
  ])("stops a write when it %s beforehand", async (_, beforeWrite) => {
    const { call, requests } = await serve({ ...write, timeout_ms: 1000 }, undefined, {
      audit: { beforeWrite, record() {} },
    });
    expect([(await call()).code, requests]).toEqual(["unavailable", []]);
  });

  test("must have a record method", () => {
    expect(() => createRuntime({ audit: () => {} })).toThrow(/record/);
  });
});

describe("call never throws", () => {
  test.each([
    ["throw", broken],
    ["reject", async () => broken()],
  ])("and keeps a write's result when callbacks %s", async (_, callback) => {
    const errors = [];
    const onError = (error) => errors.push(error) && callback();
    const { call, toolbox } = await serve(write, undefined, {
      audit: { record: callback },
      onWrite: callback,
      onError,
    });
    expect(await call({}, {}, { onExchange: callback })).toMatchObject({ ok: true, data: { ok: true } });
    expect((await toolbox.call("nothing")).code).toBe("unknown_tool");
    await expect.poll(() => errors.length).toBe(4);
  });

  test("for any name, arguments or context", async () => {
    const card = { title: { path: "at", format: "datetime" } };
    const tool = { url: "@/{{today}}/{{language}}", language_param: "hl", card, parameters: { properties: { a: {} } } };
    const { toolbox } = await serve(tool, () => ({ json: { at: "2030-01-01T10:00:00Z" } }));
    const anything = fc.anything({ withBigInt: true, withNullPrototype: true, withMap: true, maxDepth: 1 });
    const fields = ["visitor", "language", "timeZone", "userToken", "page", "channel"];
    const context = fc.oneof(anything, fc.dictionary(fc.constantFrom(...fields), anything));
    const name = fc.oneof(fc.constant("look_up"), anything);
    const property = fc.asyncProperty(
      name,
      fc.oneof(anything, fc.record({ a: anything })),
      context,
      async (...given) => {
        expect(await toolbox.call(...given)).toMatchObject({ ok: expect.any(Boolean), text: expect.any(String) });
      },
    );
    await fc.assert(property, { numRuns: 300 });
  });

  test("after the toolbox is closed, even in flight", async () => {
    const held = gate();
    const { call, toolbox } = await serve({}, held.pass);
    const inFlight = call();
    await held.reached;
    await toolbox.close();
    expect([(await inFlight).code, (await call()).code]).toEqual(["unreachable", "unreachable"]);
  });
});

describe("slots", () => {
  test("are handed on in the order that calls came", async () => {
    const { call, requests } = await serve({ concurrency: 1, parameters: [{ name: "n" }] });
    await Promise.all([1, 2, 3, 4].map((n) => call({ n })));
    expect(requests.map(({ url }) => url)).toEqual(["/?n=1", "/?n=2", "/?n=3", "/?n=4"]);
  });

  test("run out across tools at the operator's cap, and come back", async () => {
    const held = gate();
    const answer = () => held.pass().then(() => ({ json: {} }));
    const { call, toolbox, requests } = await serve([{}, { name: "quick", timeout_ms: 1000 }], answer, { maxCalls: 1 });
    const first = call();
    expect(await toolbox.call("quick")).toMatchObject({ code: "busy", detail: expect.stringContaining("--max-calls") });
    held.open();
    expect([(await first).ok, (await toolbox.call("quick")).ok, requests.length]).toEqual([true, true, 2]);
  });

  test("are not lost to a caller who stops waiting", async () => {
    const { call, requests } = await serve({ concurrency: 1 });
    const caller = new AbortController();
    const calls = [call(), call({}, {}, { signal: caller.signal }), call()];
    caller.abort();
    expect((await Promise.all(calls)).map(({ code }) => code)).toEqual([undefined, "timeout", undefined]);
    expect(requests).toHaveLength(2);
  });
});
