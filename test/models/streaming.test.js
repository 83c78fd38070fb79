import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { connect, KEY, open, PROMPT, PROVIDERS, startProvider } from "./wire.js";

const lookup = { name: "get_order", arguments: '{"order_id":"ORD-1"}' };
const usage = { type: "usage", usage: { inputTokens: 11, outputTokens: 7 } };

describe.each(PROVIDERS)("%s", (provider) => {
  test("streams words, then usage, from its own endpoint with the key in a header", async () => {
    const { ask, requests, wire } = await open(provider, { words: ["Grüße, ", "नमस्ते"] });
    expect(await ask()).toEqual([{ type: "text", text: "Grüße, " }, { type: "text", text: "नमस्ते" }, usage]);
    expect([requests[0].url, wire.key(requests[0].headers)]).toEqual([wire.path, KEY]);
    expect(requests[0].body).toContain(PROMPT.system);
  });

  test("gives the first word before the provider has finished, and hangs up when the reader leaves", async () => {
    const { model, responses } = await open(provider, { words: ["First"], end: "hang" });
    let closed;
    for await (const event of model.stream(PROMPT, new AbortController().signal)) {
      expect(event).toEqual({ type: "text", text: "First" });
      closed = once(responses[0], "close");
      break;
    }
    await closed;
  });

  test("joins a call that arrives in pieces", async () => {
    const { ask } = await open(provider, { words: ["One moment."], call: lookup });
    expect(await ask()).toMatchObject([
      { text: "One moment." },
      { type: "call", id: expect.any(String), tool: "get_order", arguments: lookup.arguments },
      usage,
    ]);
  });

  test("reads no arguments as an empty object", async () => {
    const { ask } = await open(provider, { call: { name: "get_order", arguments: "" } });
    expect((await ask())[0].arguments).toBe("{}");
  });

  test.each(["cut", "reset"])("a stream that is %s after some words is an error, and is not repeated", async (end) => {
    const { ask, requests } = await open(provider, { words: ["Your order "], end });
    await expect(ask()).rejects.toMatchObject({ code: "unavailable" });
    expect(requests).toHaveLength(1);
  });

  test("a stream cut after a whole call proposes nothing, and is tried again", async () => {
    const { ask } = await open(provider, { call: lookup, end: "cut" }, { words: ["Hello"] });
    const [first, last, ...rest] = await ask();
    expect([first, rest]).toEqual([{ type: "text", text: "Hello" }, []]);
    // The attempt that failed is charged too.
    expect(last.usage.outputTokens).toBeGreaterThan(usage.usage.outputTokens);
  });

  test("marks words that reach the output limit, and silence at the limit is an error", async () => {
    const { ask } = await open(provider, { words: ["A long"], full: true }, { full: true });
    expect(await ask()).toEqual([
      { type: "text", text: "A long" },
      { ...usage, truncated: true },
    ]);
    await expect(ask()).rejects.toMatchObject({ code: "refused" });
  });

  test.each([429, 500, 529])("tries again after a %i", async (status) => {
    const { ask, requests } = await open(provider, { status, headers: { "retry-after": "0" } }, { words: ["Hello"] });
    expect((await ask())[0].text).toBe("Hello");
    expect(requests[1].body).toBe(requests[0].body);
  });

  test("says why a key was refused without repeating it", async () => {
    const { ask, requests, wire } = await open(provider, { status: 401, message: `Incorrect API key: ${KEY}.` });
    const error = await ask().catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: "misconfigured",
      message: `${provider}/${wire.model} answered 401: Incorrect API key: [key].`,
    });
    expect(JSON.stringify([error, error.stack, error.cause])).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });

  test("gives up at the deadline", async () => {
    const { ask } = connect(await startProvider(provider, { words: ["Hm"], end: "hang" }), { timeoutMs: 30 });
    await expect(ask()).rejects.toMatchObject({ code: "timeout" });
  });

  test("keeps the tools when it asks for words only, and names no choice when there are no tools", async () => {
    const { ask, sent, wire, requests } = await open(provider, { words: ["Hello"] });
    await ask({ toolChoice: "none" });
    expect(wire.declared(sent(0))).toHaveLength(1);
    expect(JSON.stringify(sent(0).tool_choice ?? sent(0).toolConfig)).toMatch(/"none"/i);
    await ask({ tools: [], toolChoice: "none" });
    expect(requests[1].body).not.toMatch(/"tools"|tool_choice|toolConfig/);
  });
});

test("an error that arrives inside a stream is reported in the provider's words", async () => {
  const raw = ['data: {"choices":[{"delta":{"content":"Hi"}}]}\n\n', 'data: {"error":{"message":"Out of memory"}}\n\n'];
  const { ask } = await open("openai-compatible", { raw });
  await expect(ask()).rejects.toThrow("Out of memory");
});

test("a word is whole when its bytes arrive in two packets", async () => {
  const { model, responses, wire } = await open("openai-compatible", { words: ["a"], end: "hang" });
  const rest = Buffer.from(
    wire
      .frames({ words: ["€"] })
      .flat()
      .slice(1)
      .join("")
      .replaceAll("\n", "\r\n"),
  );
  const middle = rest.indexOf("€") + 1;
  let text = "";
  for await (const event of model.stream(PROMPT, new AbortController().signal)) {
    text += event.text ?? "";
    if (event.text === "a") responses[0].write(rest.subarray(0, middle), () => responses[0].end(rest.subarray(middle)));
  }
  expect(text).toBe("a€");
});

const malformed = { call: { name: "get_order", arguments: '{"order_id": ORD-1' } };

test.each(["openai", "anthropic", "openai-compatible"])(
  "%s hands malformed arguments on as they are",
  async (provider) => {
    const { ask } = await open(provider, malformed);
    expect((await ask())[0]).toMatchObject({ type: "call", arguments: malformed.call.arguments });
  },
);

test("Gemini, which keeps a malformed call back, is asked once more", async () => {
  const { ask, requests } = await open("gemini", malformed, { call: lookup }, malformed);
  expect((await ask())[0].arguments).toBe(lookup.arguments);
  await expect(ask()).rejects.toMatchObject({ code: "malformed" });
  expect(requests).toHaveLength(4);
});
