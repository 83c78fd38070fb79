// Promises that hold whichever SDK package is behind a model.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KEY, open, PROVIDERS } from "./wire.js";

describe.each(PROVIDERS)("%s", (provider) => {
  test("dials only through the transport", async () => {
    const globalFetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("The global fetch was used."));
    onTestFinished(() => globalFetch.mockRestore());
    const { ask, requests } = await open(provider, { words: ["Hello"] });
    expect((await ask())[0]).toEqual({ type: "text", text: "Hello" });
    expect([requests.length, globalFetch.mock.calls]).toEqual([1, []]);
  });

  test.each([
    ["an error", { status: 401, message: `Wrong key: ${KEY}` }],
    ["an error of no known form", { status: 401, json: { detail: [{ input: KEY }] } }],
    ["a broken event", { raw: [`data: {"key": ${KEY}\n\n`] }],
  ])("keeps out the key that is quoted in %s", async (_, step) => {
    const error = await (await open(provider, step)).ask().catch((thrown) => thrown);
    expect(error.name).toBe("ModelError");
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain(KEY.slice(0, 9));
  });

  test("never turns broken arguments into none", async () => {
    const { ask } = await open(provider, { call: { name: "get_order", arguments: '{"order_id": ORD-1' } });
    const outcome = await ask().then(
      ([call]) => call.arguments,
      (error) => error.code,
    );
    expect(outcome).toBe(provider === "gemini" ? "malformed" : '{"order_id": ORD-1');
  });
});

test("OpenRouter's broken call in one chunk stays broken, beside a call that has no arguments", async () => {
  const tool_calls = [
    { index: 0, id: "a", type: "function", function: { name: "list_orders", arguments: "" } },
    { index: 1, id: "a", type: "function", function: { name: "get_order", arguments: "{oops" } },
  ];
  const chunk = { choices: [{ delta: { tool_calls }, finish_reason: "tool_calls" }] };
  const events = await (await open("openrouter", { raw: [`data: ${JSON.stringify(chunk)}\n\n`] })).ask();
  expect(events.slice(0, 2).map((call) => call.arguments)).toEqual(["{}", "{oops"]);
});
