import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { calling, openShop, saying } from "./conversations.js";
import { connect, open, PROMPT, PROVIDERS, startProvider } from "./wire.js";

const hello = saying("Hello");
const question = { text: "Is there anything that I should know?" };
const limitOf = (body) => body.max_tokens ?? body.max_output_tokens ?? body.generationConfig.maxOutputTokens;
const delta = (value, more) => `data: ${JSON.stringify({ choices: [{ delta: value, ...more }] })}\n\n`;

async function sentWith(provider, settings) {
  const { ask, sent } = connect(await startProvider(provider, hello), settings);
  await ask();
  return sent(0);
}

describe.each(PROVIDERS)("%s", (provider) => {
  test("gets room to think on top of the reply, by its effort", async () => {
    const bodies = await Promise.all([undefined, "none", "high"].map((effort) => sentWith(provider, { effort })));
    expect(bodies.map((body) => limitOf(body) - PROMPT.maxOutputTokens)).toEqual([3072, 0, 16_384]);
    expect(JSON.stringify(bodies[0])).not.toMatch(/effort|thinking/i);
  });

  test("is charged for a request in which it only thought", async () => {
    const shop = await openShop(await startProvider(provider, { signature: "c2ln", full: true }));
    const { trace } = await shop.reply(question);
    expect(trace.usage).toEqual({ requests: 1, inputTokens: 11, outputTokens: 7 });
    expect(trace.fallback).toContain("used its 4096 tokens before it answered");
  });
});

test.each([
  ["openai", "low", { reasoning: { effort: "low" } }],
  ["azure", "low", { reasoning: { effort: "low" }, include: ["reasoning.encrypted_content"] }],
  ["anthropic", "low", { output_config: { effort: "low" } }],
  ["anthropic", "none", { thinking: { type: "disabled" } }],
  ["gemini", "none", { generationConfig: { thinkingConfig: { thinkingLevel: "minimal" } } }],
  ["gemini", "none", { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } }, "gemini-2.5-flash"],
  ["deepseek", "none", { thinking: { type: "disabled" } }],
  ["deepseek", "high", { reasoning_effort: "high" }],
  ["groq", "medium", { reasoning_effort: "medium" }],
  ["mistral", "low", { reasoning_effort: "high" }],
  ["openrouter", "low", { reasoning: { effort: "low" } }],
  ["openai-compatible", "none", { reasoning_effort: "none" }],
])("%s is told the effort %s in its own words", async (provider, effort, expected, model) => {
  expect(await sentWith(provider, { effort, ...(model && { model }) })).toMatchObject(expected);
});

test.each([
  ["reasoning", { reasoning_content: "Wait. ".repeat(50) }],
  ["a call", { tool_calls: [{ index: 0, id: "c", function: { name: "get_order", arguments: "7".repeat(300) } }] }],
])("%s without end is cut off, charged, and not asked for again", async (_, piece) => {
  const provider = await startProvider("openai-compatible", { raw: Array(400).fill(delta(piece)), end: "hang" });
  const { trace } = await (await openShop(provider)).reply(question);
  expect([trace.fallback, provider.requests.length]).toEqual([expect.stringContaining("past its limit"), 1]);
  expect(trace.usage.inputTokens).toBeGreaterThan(100);
  expect(trace.usage.outputTokens).toBeGreaterThan(4096);
  if (!provider.responses[0].closed) await once(provider.responses[0], "close");
});

test("an empty reply from a server that reports no usage is still charged for its prompt", async () => {
  const provider = await startProvider("openai-compatible", { raw: [delta({}, { finish_reason: "stop" })] });
  expect((await (await openShop(provider)).reply(question)).trace.usage.inputTokens).toBeGreaterThan(100);
});

describe.each(["anthropic", "openrouter"])("reasoning that %s binds to its prompt", (provider) => {
  const pair = ({ id, tool, echo }) => [
    { role: "assistant", content: "", call: { id, tool, arguments: { order_id: "ORD-1" }, echo } },
    { role: "tool", callId: id, tool, content: "Shipped" },
  ];

  test.each([
    ["instructions", { system: "Other instructions." }],
    ["tools", { tools: [...PROMPT.tools, { ...PROMPT.tools[0], name: "get_parcel" }] }],
  ])("is left out after a change of %s, and what is thought after that goes back", async (_, change) => {
    const [first, second] = [calling("get_order", "ORD-1"), calling("get_order", "ORD-1")];
    const { ask, requests, refusals } = await open(provider, first, second, hello);
    const messages = [...PROMPT.messages, ...pair((await ask())[0])];
    messages.push(...pair((await ask({ ...change, messages }))[0]));
    await ask({ ...change, messages });
    expect(refusals).toEqual([]);
    expect([first, second].map(({ signature }) => requests[2].body.includes(signature))).toEqual([false, true]);
  });

  test("goes back through all the rounds of a turn in which nothing changed", async () => {
    const steps = [calling("get_order", "ORD-7733"), calling("get_order", "ORD-7734")];
    const server = await startProvider(provider, ...steps, hello);
    await (await openShop(server, { fastPath: false })).say("Where are ORD-7733 and ORD-7734?");
    for (const { signature } of steps) expect(server.requests[2].body).toContain(signature);
  });
});

test("DeepSeek gets reasoning_content on a call that code made, whatever the model is called", async () => {
  const provider = await startProvider("deepseek", hello);
  provider.config.model = "deepseek-reasoner";
  await (await openShop(provider)).say("What is the status of my order ORD-7733?");
  expect(provider.sent(0).messages[2]).toMatchObject({ reasoning_content: "", tool_calls: [{}] });
});

test.each([
  ["openai", "commentary", ["commentary", "final_answer"]],
  ["azure", "commentary", ["commentary", "final_answer"]],
  ["openai", undefined, [undefined, undefined]],
])("%s, whose message has the phase %s, gets its messages back with %j", async (name, phase, phases) => {
  const lookup = { ...calling("get_order", "ORD-7733"), words: ["One moment."], phase };
  const provider = await startProvider(name, lookup, saying("It has shipped."));
  const shop = await openShop(provider, { fastPath: false });
  await shop.say("Where is ORD-7733?");
  await shop.say(question);
  const lastSaid = (index) => provider.sent(index).input.findLast(({ role }) => role === "assistant");
  expect([lastSaid(1).phase, lastSaid(2).phase]).toEqual(phases);
});
