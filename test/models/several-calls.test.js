import { expect, test } from "vitest";
import { connect, open, PROMPT, PROVIDERS, startProvider } from "./wire.js";

const SIGNATURE = "c2lnbmVkIHRob3VnaHQ=";
const ORDERS = ["ORD-1", "ORD-2", "ORD-3"];
const round = {
  words: ["Looking."],
  calls: ORDERS.map((order_id) => ({ name: "get_order", arguments: JSON.stringify({ order_id }) })),
  signature: SIGNATURE,
};
const hello = { words: ["Hello"] };

const callsIn = (events) => events.filter(({ type }) => type === "call");

/** One round as the assistant lists it, after a trip through stored JSON. */
function pairs(calls) {
  const messages = calls.flatMap(({ id, tool, arguments: text, echo }, position) => [
    {
      role: "assistant",
      content: position === 0 ? "Looking." : "",
      call: { id, tool, arguments: JSON.parse(text), echo },
      ...(position > 0 && { sameRound: true }),
    },
    { role: "tool", callId: id, tool, content: `Result ${position + 1}` },
  ]);
  return JSON.parse(JSON.stringify(messages));
}

/** The request that follows a provider's own round. */
async function sentBack(provider, arrange = (messages) => messages) {
  const { ask, sent } = await open(provider, round, hello);
  await ask({ messages: [...PROMPT.messages, ...arrange(pairs(callsIn(await ask())))] });
  return sent(1);
}

test.each(PROVIDERS)("%s may make several calls, and gives them all, in order", async (provider) => {
  const { ask, requests } = await open(provider, round);
  const calls = callsIn(await ask());
  expect(calls.map((call) => JSON.parse(call.arguments).order_id)).toEqual(ORDERS);
  expect(new Set(calls.map(({ id }) => id)).size).toBe(3);
  expect(requests[0].body).not.toContain("parallel");
});

test.each(PROVIDERS)("%s's reasoning is kept once for a round, and sent back once", async (provider) => {
  const signatures = (value) => JSON.stringify(value).split(SIGNATURE).length - 1;
  const calls = callsIn(await (await open(provider, round)).ask());
  expect(calls.map((call) => signatures(call) > 0)).toEqual([true, false, false]);
  expect(signatures(await sentBack(provider))).toBe(1);
});

test("a compatible server gets one message with all calls, then a message for each result", async () => {
  const ids = ["call_1", "call_2", "call_3"];
  expect((await sentBack("openai-compatible")).messages.slice(2)).toMatchObject([
    { role: "assistant", content: "Looking.", tool_calls: ids.map((id) => ({ id })) },
    ...ids.map((id, at) => ({ role: "tool", tool_call_id: id, content: `Result ${at + 1}` })),
  ]);
});

test("OpenAI gets its reasoning, then all calls, then all outputs", async () => {
  const ids = ["call_1", "call_2", "call_3"];
  expect((await sentBack("openai")).input.slice(2)).toMatchObject([
    { type: "reasoning", encrypted_content: SIGNATURE },
    { role: "assistant" },
    ...ids.map((call_id) => ({ type: "function_call", call_id })),
    ...ids.map((call_id, at) => ({ type: "function_call_output", call_id, output: `Result ${at + 1}` })),
  ]);
});

test("Anthropic gets one message with its thinking and all calls, and one with all results", async () => {
  const ids = ["toolu_1", "toolu_2", "toolu_3"];
  const { messages } = await sentBack("anthropic");
  expect(messages.slice(1)).toMatchObject([
    { role: "assistant", content: [{ type: "thinking" }, { type: "text" }, ...ids.map((id) => ({ id }))] },
    { role: "user", content: ids.map((id, at) => ({ tool_use_id: id, content: `Result ${at + 1}` })) },
  ]);
  expect(messages[2].content.map((part) => !!part.cache_control)).toEqual([false, false, true]);
});

test("Gemini gets one message with all calls, only the first signed, and one with all responses", async () => {
  const [, asked, answered, ...rest] = (await sentBack("gemini")).contents;
  const calls = asked.parts.filter((part) => part.functionCall);
  expect(calls.map((part) => part.functionCall.args.order_id)).toEqual(ORDERS);
  expect(calls.map((part) => part.thoughtSignature)).toEqual([SIGNATURE, undefined, undefined]);
  expect(answered.parts.map((part) => part.functionResponse.response.content)).toEqual([
    "Result 1",
    "Result 2",
    "Result 3",
  ]);
  expect(rest).toEqual([]);
});

test("two rounds stay two, and a round that has lost its first call is still whole", async () => {
  const { messages } = await sentBack("openai-compatible", (all) => [...all.slice(2), ...all]);
  expect(messages.slice(2).map(({ role, tool_calls }) => tool_calls?.length ?? role)).toEqual([
    ...[2, "tool", "tool"],
    ...[3, "tool", "tool", "tool"],
  ]);
});

test.each(PROVIDERS)("a round made by another model goes to %s under distinct ids, unsigned", async (provider) => {
  const calls = callsIn(await (await open("anthropic", round)).ask());
  const { ask, sent, wire, requests } = connect(await startProvider(provider, hello), { model: "another" });
  await ask({ messages: [...PROMPT.messages, ...pairs(calls)] });
  expect(wire.calls(sent(0))).toEqual(ORDERS.map((order_id) => ({ order_id })));
  expect(requests[0].body).not.toMatch(new RegExp(`${SIGNATURE}|toolu_`));
});
