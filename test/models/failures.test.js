import { expect, test, vi } from "vitest";
import { createTransport } from "../../src/egress/transport.js";
import { createModel } from "../../src/models/index.js";
import { connect, KEY, open, PROMPT, startProvider } from "./wire.js";

const waits = vi.hoisted(() => []);
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms) => void waits.push(ms) }));

const hello = { words: ["Hello"] };
const down = { status: 503 };
const codeOf = (request) =>
  request.then(
    () => "ok",
    (error) => error.code,
  );
const compatible = (...steps) => {
  waits.length = 0;
  return open("openai-compatible", ...steps);
};

test("a request is made three times at most, with less than a second of waiting", async () => {
  const { ask, requests } = await compatible(down);
  expect(await codeOf(ask())).toBe("unavailable");
  expect([requests.length, waits.length]).toEqual([3, 2]);
  expect(waits[0] + waits[1]).toBeLessThanOrEqual(1000);
});

test.each(["2", "Tue, 01 Jan 2030 00:00:02 GMT"])("Retry-After: %s sets the wait", async (value) => {
  const { ask } = await compatible({ status: 429, headers: { "retry-after": value } }, hello);
  expect([await codeOf(ask()), waits]).toEqual(["ok", [2000]]);
});

test("a long Retry-After keeps nobody waiting, and the provider is left alone for that long", async () => {
  const { ask, clock, requests } = await compatible({ status: 429, headers: { "retry-after": "60" } }, hello);
  expect([await codeOf(ask()), waits]).toEqual(["unavailable", []]);
  clock.now += 59_000;
  expect([await codeOf(ask()), requests.length]).toEqual(["skipped", 1]);
  clock.now += 1000;
  expect(await codeOf(ask())).toBe("ok");
});

test("a provider that keeps failing is skipped for 30 s, and again if it still fails", async () => {
  const { ask, clock, requests } = await compatible(...Array(9).fill(down), hello);
  expect([await codeOf(ask()), await codeOf(ask())]).toEqual(["unavailable", "unavailable"]);
  clock.now += 29_999;
  await expect(ask()).rejects.toMatchObject({ code: "skipped", message: expect.stringContaining("answered 503") });
  expect(requests).toHaveLength(6);
  clock.now += 1;
  expect([await codeOf(ask()), await codeOf(ask())]).toEqual(["unavailable", "skipped"]);
  clock.now += 30_000;
  expect(await codeOf(ask())).toBe("ok");
});

test("failures count only when they follow one another", async () => {
  const { ask } = await compatible({ status: 401 }, hello, { status: 401 }, hello);
  const codes = [];
  for (let count = 0; count < 4; count++) codes.push(await codeOf(ask()));
  expect(codes).toEqual(["misconfigured", "ok", "misconfigured", "ok"]);
});

test("prompts that are refused, and visitors who leave, take the model from nobody else", async () => {
  const { ask, model } = await compatible(
    { status: 400 },
    { status: 413 },
    ...Array(2).fill({ ...hello, end: "hang" }),
    hello,
  );
  expect([await codeOf(ask()), await codeOf(ask())]).toEqual(["refused", "refused"]);
  for (const reason of ["left", "left too"]) {
    const visitor = new AbortController();
    const events = model.stream(PROMPT, visitor.signal);
    await events.next();
    visitor.abort(reason);
    await expect(events.next()).rejects.toBe(reason);
  }
  expect(await codeOf(ask())).toBe("ok");
});

test.each([
  ["a 500 from its template", { status: 500 }, 3],
  ["a 502 from a gateway", { status: 502 }, 3],
  ["a 504 for its long prompt", { status: 504 }, 3],
  ["a 408", { status: 408 }, 3],
  ["a 403 from moderation", { status: 403 }, 1],
  ["an error inside the stream", { raw: ['data: {"error":{"message":"Failed to parse input"}}\n\n'] }, 3],
])("one conversation that keeps getting %s takes the model from nobody else", async (_, step, attempts) => {
  const { ask, sent } = await compatible(...Array(2 * attempts).fill(step), hello);
  expect([await codeOf(ask()), await codeOf(ask())]).not.toContain("ok");
  // A neutral request comes first, is charged, and is not shown.
  expect(await ask()).toEqual([
    { type: "text", text: "Hello" },
    { type: "usage", usage: { inputTokens: 22, outputTokens: 14 } },
  ]);
  expect(sent(-2).messages).toEqual([{ role: "user", content: "Reply with OK." }]);
  expect((await ask())[1].usage.inputTokens).toBe(11);
});

test("a provider that answers 500 to a neutral request too is skipped, until that request works", async () => {
  const { ask, clock, requests } = await compatible(...Array(8).fill({ status: 500 }), hello);
  const codes = [];
  for (let count = 0; count < 4; count++) codes.push(await codeOf(ask()));
  expect([codes, requests.length]).toEqual([["unavailable", "unavailable", "unavailable", "skipped"], 7]);
  clock.now += 30_000;
  expect([await codeOf(ask()), await codeOf(ask())]).toEqual(["unavailable", "skipped"]);
  clock.now += 30_000;
  expect(await codeOf(ask())).toBe("ok");
});

test("a redirect is not followed, so the key goes nowhere else", async () => {
  const { ask, requests } = await compatible({ status: 307, headers: { location: "/elsewhere" } });
  expect([await codeOf(ask()), requests.length]).toEqual(["misconfigured", 1]);
});

test("a server that is not on the allowlist is not dialled, and the error names the flag", async () => {
  const server = await startProvider("openai-compatible", hello);
  const events = createModel(server.config, createTransport()).stream(PROMPT, new AbortController().signal);
  await expect(events.next()).rejects.toMatchObject({
    code: "misconfigured",
    message: expect.stringContaining("--allow"),
  });
  expect(server.requests).toEqual([]);
});

test("a key and an address work as they are pasted", async () => {
  const server = await startProvider("openai-compatible", hello);
  for (const baseUrl of [` ${server.origin}/v1/ `, `${server.origin}/v1/chat/completions`])
    await connect(server, { baseUrl, apiKey: `${KEY}\r\n` }).ask();
  expect(server.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual(
    Array(2).fill(["/v1/chat/completions", `Bearer ${KEY}`]),
  );
});

test("a local server needs no key", async () => {
  const { ask, requests } = connect(await startProvider("openai-compatible", hello), { apiKey: undefined });
  await ask();
  expect(requests[0].headers.authorization).toBeUndefined();
});

test.each([
  [
    { provider: "OpenAl", model: "m", apiKey: KEY },
    "provider must be one of openai, anthropic, gemini, azure, deepseek, groq, mistral, openrouter, openai-compatible",
  ],
  [{ provider: "openai", model: " ", apiKey: KEY }, "model must name the model"],
  [{ provider: "gemini", model: "m", apiKey: "" }, "apiKey is needed for gemini"],
  [{ provider: "openai", model: "m", apiKey: `Bearer ${KEY}` }, "apiKey has a space"],
  [{ provider: "openai-compatible", model: "m" }, "baseUrl is needed for openai-compatible"],
  [{ provider: "openai-compatible", model: "m", baseUrl: "localhost:11434" }, "baseUrl must be an http(s) address"],
  [
    { provider: "openai-compatible", model: "m", baseUrl: `https://llm.example/v1?key=${KEY}` },
    "no credentials or query",
  ],
  [{ provider: "openai", model: "m", apiKey: KEY, baseURL: "https://llm.example" }, '"baseURL"'],
  [{ provider: "azure", model: "m", apiKey: KEY }, "baseUrl is needed for azure"],
  [{ provider: "groq", model: "m", apiKey: KEY, effort: "max" }, "effort must be one of none, low, medium, high"],
  [{ provider: "openai", model: "m", apiKey: KEY, timeoutMs: 0 }, "timeoutMs must be positive"],
  ["openai/gpt-5-mini", "{ provider, model }"],
  [null, "{ provider, model }"],
])("wrong settings are refused at once: %j", (config, message) => {
  expect(() => createModel(config, {})).toThrow(message);
  expect(() => createModel(config, {})).not.toThrow(KEY);
});

test("a model of the caller's own is used as it is", () => {
  const own = { async *stream() {} };
  expect(createModel(own, {})).toBe(own);
});
