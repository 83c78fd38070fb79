import fc from "fast-check";
import { expect, test } from "vitest";
import { createModel } from "../../src/models/index.js";
import { calling, openShop, saying } from "./conversations.js";
import { KEY, open, PROMPT, PROVIDERS, startProvider, WIRES } from "./wire.js";

const hello = saying("Hello");
const event = (value) => `data: ${JSON.stringify(value)}\n\n`;

test.each(PROVIDERS)("%s takes any order of visitors, members and calls", async (provider) => {
  const { ask, refusals } = await open(provider, hello);
  const user = [{ role: "user", content: "Hello?" }];
  const call = (sameRound) => [
    { role: "assistant", content: "", call: { id: "1", tool: "get_order", arguments: {} }, sameRound },
    { role: "tool", callId: "1", tool: "get_order", content: "{}" },
  ];
  const said = (content) => [{ role: "assistant", content }];
  const middle = fc.array(fc.constantFrom(user, said("Bo here."), said(" "), call(), call(true)));
  await fc.assert(
    fc.asyncProperty(middle, fc.constantFrom(user, call()), async (between, last) => {
      await ask({ messages: [user, ...between, last].flat() });
      expect(refusals).toEqual([]);
    }),
    { numRuns: 30 },
  );
});

test("a server that ignores tool_choice, as Ollama does, is asked again without tools", async () => {
  const steps = [calling("get_order", "ORD-7733"), calling("get_order", "ORD-7734"), calling("get_order", "ORD-7734")];
  const provider = await startProvider("openai-compatible", ...steps, saying("The first has shipped."));
  const shop = await openShop(provider, { fastPath: false, limits: { rounds: 1 } });
  expect((await shop.say("Where are ORD-7733 and ORD-7734?")).text).toContain("The first has shipped.");
  expect([provider.sent(2).tool_choice, provider.sent(3).tools]).toEqual(["none", undefined]);
});

const failedCall = { message: "Failed to call a function.", type: "invalid_request_error", code: "tool_use_failed" };

test.each([
  ["in its stream", { raw: [event({ error: failedCall })] }],
  ["as a 400", { status: 400, json: { error: failedCall } }],
])("a bad call that Groq reports %s is asked for once more, and never has the model skipped", async (_, step) => {
  const { ask, requests } = await open("groq", ...Array(6).fill(step), hello);
  for (let count = 0; count < 3; count++) await expect(ask()).rejects.toMatchObject({ code: "malformed" });
  expect([(await ask())[0].text, requests.length]).toEqual(["Hello", 7]);
});

test("OpenRouter's error inside a stream gives its real cause and status", async () => {
  const { error } = WIRES.openrouter.error("Prompt is too long.");
  const { ask } = await open("openrouter", { raw: [event({ error: { ...error, code: 400 } })] });
  await expect(ask()).rejects.toMatchObject({ code: "refused", message: expect.stringMatching(/400: Prompt is too/) });
});

test.each(PROVIDERS)("an error from %s with no body does not quote the prompt", async (provider) => {
  const { ask } = await open(provider, { status: 400, json: undefined });
  await expect(ask()).rejects.toThrow(/answered 400: no reason was given$/);
});

test("Mistral's finish reason for an error is one", async () => {
  const raw = [event({ choices: [{ index: 0, delta: { content: "It is" }, finish_reason: "error" }] })];
  await expect((await open("mistral", { raw })).ask()).rejects.toMatchObject({ code: "unavailable" });
});

const AZURE = "https://shop.openai.azure.com";

test.each([
  ["deepseek", undefined, "https://api.deepseek.com/chat/completions", "deepseek"],
  ["groq", undefined, "https://api.groq.com/openai/v1/chat/completions", "groq"],
  ["mistral", undefined, "https://api.mistral.ai/v1/chat/completions", "mistral"],
  ["openrouter", undefined, "https://openrouter.ai/api/v1/chat/completions", "openrouter"],
  ["azure", `${AZURE}/`, `${AZURE}/openai/v1/responses`, "azure"],
  ["openai-compatible", `${AZURE}/openai/v1/`, `${AZURE}/openai/v1/responses`, "azure"],
  ["openai-compatible", "https://api.deepseek.com/v1", "https://api.deepseek.com/v1/chat/completions", "deepseek"],
  ["openai-compatible", "https://api.mistral.ai/v1", "https://api.mistral.ai/v1/chat/completions", "mistral"],
  ["openai-compatible", "https://llm.example/v1", "https://llm.example/v1/chat/completions", "openai-compatible"],
])("%s at %s asks %s, through the package for %s", async (provider, baseUrl, url, sdk) => {
  const asked = [];
  async function fetch(address, { headers }) {
    asked.push([address, headers["user-agent"]]);
    return new Response("", { status: 401 });
  }
  const model = createModel({ provider, baseUrl, model: "m", apiKey: KEY }, { fetch });
  await expect(model.stream(PROMPT, new AbortController().signal).next()).rejects.toThrow("401");
  expect(asked).toEqual([[url, expect.stringMatching(new RegExp(`ai-sdk[/-]${sdk}/`))]]);
});
