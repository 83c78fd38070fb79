// Ways in which servers that call themselves compatible differ from one another.
import fc from "fast-check";
import { expect, test } from "vitest";
import { createModel, ModelError } from "../../src/models/index.js";
import { startApi } from "../support/api.js";
import { connect, open, PROMPT } from "./wire.js";

const delta = (value, finish_reason) => `data: ${JSON.stringify({ choices: [{ delta: value, finish_reason }] })}\n\n`;
const DONE = `${delta({}, "stop")}data: [DONE]\n\n`;
const eventsOf = async (...raw) => (await (await open("openai-compatible", { raw })).ask()).slice(0, -1);

async function answering(reply) {
  const api = await startApi(() => reply);
  return connect({ ...api, config: { provider: "openai-compatible", model: "m", baseUrl: api.origin } }).ask();
}

test("comments, nulls and lists of parts are all read", async () => {
  const events = await eventsOf(
    ": OPENROUTER PROCESSING\n\n",
    delta({ content: "A", tool_calls: null, reasoning_content: null }, null),
    delta(
      {
        content: [
          { type: "thinking", thinking: [] },
          { type: "text", text: "B" },
        ],
      },
      "",
    ),
    DONE,
  );
  expect(events.map(({ text }) => text)).toEqual(["A", "B"]);
});

test.each([[0], [undefined]])("whole calls that all have the index %s stay apart", async (index) => {
  const call = (id) =>
    delta({
      tool_calls: [{ index, id, function: { name: "get_order", arguments: JSON.stringify({ order_id: id }) } }],
    });
  const events = await eventsOf(call("A"), call("B"), delta({}, "stop"));
  expect(events.map((event) => event.arguments)).toEqual(['{"order_id":"A"}', '{"order_id":"B"}']);
});

test("a call with no id, whose name comes late and is repeated, is one call", async () => {
  const piece = (name, text) => delta({ tool_calls: [{ index: 0, function: { name, arguments: text } }] });
  expect(await eventsOf(piece(null, "{"), piece("get_order", ""), piece("get_order", "}"), DONE)).toEqual([
    { type: "call", id: expect.stringMatching(/./), tool: "get_order", arguments: "{}" },
  ]);
});

test("[DONE] ends a reply that has no finish reason, and hides none that it has", async () => {
  const ask = async (...raw) => (await open("openai-compatible", { raw })).ask();
  const hi = delta({ content: "Hi" });
  expect(await eventsOf(hi, "data: [DONE]\n\n")).toEqual([{ type: "text", text: "Hi" }]);
  expect((await ask(hi, delta({}, "length"), delta({}, ""), "data: [DONE]\n\n")).at(-1).truncated).toBe(true);
  await expect(ask(hi)).rejects.toMatchObject({ code: "unavailable" });
});

test("arguments as an object, and events with no choices, are read wherever the stream is cut", async () => {
  const words = 'Grüße: "finish_reason":"length", "arguments":{} \u2028data: [DONE]';
  const call = { index: 0, id: "c1", function: { name: "get_order", arguments: { order_id: "Ü-1" } } };
  const text = [
    'data: {"type":"ping"}\n\ndata:\n\n',
    delta({ content: words }),
    delta({ tool_calls: [call] }),
    'data: {"usage":{"prompt_tokens":11,"completion_tokens":7}}\n\ndata:[DONE]\n\n',
  ].join("");
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("\n", "\r\n"), fc.integer({ min: 1, max: 500 }), async (newline, size) => {
      const bytes = Buffer.from(text.replaceAll("\n", newline));
      const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const model = createModel(
        { provider: "openai-compatible", model: "m", baseUrl: "https://llm.example" },
        { fetch: async () => new Response(ReadableStream.from(pieces)) },
      );
      const events = [];
      for await (const event of model.stream(PROMPT, new AbortController().signal)) events.push(event);
      expect(events).toEqual([
        { type: "text", text: words },
        { type: "call", id: "c1", tool: "get_order", arguments: '{"order_id":"Ü-1"}' },
        { type: "usage", usage: { inputTokens: 11, outputTokens: 7 } },
      ]);
    }),
  );
});

test("reasoning is not shown, and goes back with its call", async () => {
  const call = { tool_calls: [{ index: 0, id: "c1", function: { name: "get_order", arguments: "{}" } }] };
  const { ask, sent } = await open("openai-compatible", {
    raw: [delta({ reasoning_content: "Hm." }), delta(call), DONE],
  });
  const [{ id, tool, echo }] = await ask();
  await ask({
    messages: [
      ...PROMPT.messages,
      { role: "assistant", content: "", call: { id, tool, arguments: {}, echo } },
      { role: "tool", callId: id, tool, content: "{}" },
    ],
  });
  expect(sent(1).messages.slice(2)).toMatchObject([
    { content: null, reasoning_content: "Hm.", tool_calls: [{ id: "c1" }] },
    { tool_call_id: "c1" },
  ]);
});

test.each(['{"error":"No such model"}', '{"object":"error","message":"No such model"}', "No such model"])(
  "the refusal %s is quoted",
  async (body) => {
    await expect(answering({ status: 404, body })).rejects.toThrow("openai-compatible/m answered 404: No such model");
  },
);

test("a web page in place of the API points at the address", async () => {
  const page = { headers: { "content-type": "text/html" }, body: "<h1>Chat</h1>" };
  await expect(answering(page)).rejects.toMatchObject({
    code: "misconfigured",
    message: expect.stringContaining("/v1"),
  });
});

test("whatever a server streams, the result is well-formed events or a ModelError", async () => {
  const any = fc.jsonValue({ maxDepth: 1 });
  const some = (fields) => fc.oneof(any, fc.record(fields, { requiredKeys: [] }));
  const call = some({ index: any, id: any, function: some({ name: any, arguments: any }) });
  const chunk = fc.record({
    choices: fc.tuple(fc.record({ delta: some({ content: any, tool_calls: fc.array(call) }) })),
    usage: some({ prompt_tokens: any }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(chunk, { maxLength: 3 }), async (chunks) => {
      const body = `${delta({ content: "Hi" })}${chunks.map((value) => `data: ${JSON.stringify(value)}\n\n`).join("")}${DONE}`;
      const model = createModel(
        { provider: "openai-compatible", model: "m", baseUrl: "https://llm.example" },
        { fetch: async () => new Response(body) },
      );
      const events = [];
      try {
        for await (const event of model.stream(PROMPT, new AbortController().signal)) events.push(event);
      } catch (error) {
        expect(error).toBeInstanceOf(ModelError);
      }
      for (const { usage, echo: _, ...texts } of events) {
        for (const value of Object.values(texts)) expect(value).toBeTypeOf("string");
        if (usage) expect(usage.inputTokens).toBeGreaterThanOrEqual(0);
      }
    }),
  );
});
