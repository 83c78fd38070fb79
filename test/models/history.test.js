import { describe, expect, test } from "vitest";
import { connect, open, PROMPT, PROVIDERS, startProvider } from "./wire.js";

const SIGNATURE = "c2lnbmVkIHRob3VnaHQ=";
const signed = { call: { name: "get_order", arguments: '{"order_id":"ORD-1"}' }, signature: SIGNATURE };
const hello = { words: ["Hello"] };

/** A call and its result, as they come back from stored JSON. */
function exchange({ id, tool = "get_order", echo }) {
  const call = { id, tool, arguments: { order_id: "ORD-1" }, echo };
  return JSON.parse(
    JSON.stringify([
      { role: "assistant", content: "", call },
      { role: "tool", callId: id, tool, content: '{"status":"Shipped"}' },
    ]),
  );
}

const after = (...calls) => ({ messages: [...PROMPT.messages, ...calls.flatMap(exchange)] });

async function echoed(provider) {
  const { ask, sent } = await open(provider, signed, hello);
  await ask(after((await ask())[0]));
  return sent(1);
}

describe("a model's signed reasoning goes back with its call", () => {
  test("Gemini", async () => {
    expect((await echoed("gemini")).contents[1].parts).toMatchObject([
      { functionCall: { name: "get_order" }, thoughtSignature: SIGNATURE },
    ]);
  });

  test("Gemini behind a compatible endpoint", async () => {
    expect((await echoed("openai-compatible")).messages[2].tool_calls[0].extra_content).toEqual({
      google: { thought_signature: SIGNATURE },
    });
  });

  test("Anthropic", async () => {
    expect((await echoed("anthropic")).messages[1].content).toMatchObject([
      { type: "thinking", thinking: "A lookup.", signature: SIGNATURE },
      { type: "tool_use", id: "toolu_1" },
    ]);
  });

  test("OpenAI, which is asked to store nothing", async () => {
    expect(await echoed("openai")).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      input: [
        {},
        {},
        { type: "reasoning", encrypted_content: SIGNATURE },
        { type: "function_call", call_id: "call_1" },
        { type: "function_call_output", call_id: "call_1" },
      ],
    });
  });
});

test.each(["openai", "anthropic"])(
  "%s gets no reasoning from earlier turns, nor the id of an item that needs it",
  async (provider) => {
    const { ask, requests } = await open(provider, signed, hello);
    const { messages } = after((await ask())[0]);
    await ask({
      messages: [...messages, { role: "assistant", content: "Shipped." }, { role: "user", content: "When?" }],
    });
    expect(requests[1].body).not.toMatch(new RegExp(`${SIGNATURE}|fc_1|rs_1`));
  },
);

test("Gemini gets the documented stand-in signature for a call that it did not make", async () => {
  const { ask, sent } = await open("gemini", hello);
  await ask(after({ id: "fast-path" }));
  expect(sent(0).contents[1].parts[0].thoughtSignature).toBe("skip_thought_signature_validator");
});

test.each(PROVIDERS.flatMap((from) => PROVIDERS.map((to) => [from, to])))(
  "history made with %s works with another model at %s",
  async (from, to) => {
    const [call] = await (await open(from, signed)).ask();
    const { ask, sent, wire, requests } = connect(await startProvider(to, hello), { model: "another" });
    await ask(after(call));
    expect(wire.calls(sent(0))).toEqual([{ order_id: "ORD-1" }]);
    expect(requests[0].body).toContain("Shipped");
    expect(requests[0].body).not.toContain(SIGNATURE);
  },
);

test("call ids are made distinct and plain, and stay the same as the conversation grows", async () => {
  const { ask, sent } = await open("anthropic", hello);
  const odd = { id: "functions.get_order:0" };
  await ask(after(odd));
  await ask(after(odd, odd));
  const ids = (index) =>
    sent(index)
      .messages.flatMap(({ content }) => content)
      .flatMap((part) => part.id ?? part.tool_use_id ?? []);
  expect(ids(1)).toEqual(["call00001", "call00001", "call00003", "call00003"]);
  expect(ids(0)).toEqual(ids(1).slice(0, 2));
});

test("Anthropic gets no blank text, and cache markers on the instructions and the last message", async () => {
  const { ask, sent } = await open("anthropic", hello);
  await ask({
    messages: [
      { role: "user", content: "Hi" },
      { role: "assistant", content: " \n" },
      { role: "user", content: "Hello?" },
    ],
  });
  const cache_control = { type: "ephemeral" };
  expect(sent(0).system).toEqual([{ type: "text", text: PROMPT.system, cache_control }]);
  expect(sent(0).messages).toEqual([
    {
      role: "user",
      content: [{ type: "text", text: "Hi\n\nHello?", cache_control }],
    },
  ]);
});
