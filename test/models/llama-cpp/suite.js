import { describe, expect, inject, test } from "vitest";
import { startApi } from "../../support/api.js";
import { openShop, testConversations } from "../conversations.js";
import { connect, WIRES } from "../wire.js";

const origin = inject("llamaOrigin");
const WAIT_MS = 500_000;
const settings = { provider: "openai-compatible", model: "smollm2", effort: "none", timeoutMs: WAIT_MS };
const limits = { turnMs: WAIT_MS, outputTokens: 100 };

/**
 * A model this small does not follow a script, so it is steered: a grammar fixes its words, and it is shown the calls
 * to repeat. Reading the request, the template, the tokens, the parsing of calls and the stream are all llama.cpp's own.
 */
function steered(request, { words, calls }) {
  if (words) return { ...request, tool_choice: "none", grammar: `root ::= ${JSON.stringify(words.join(""))}` };
  const written = calls.map(
    (call) => `<tool_call>\n{"name": "${call.name}", "arguments": ${call.arguments}}\n</tool_call>`,
  );
  const example = [
    { role: "user", content: "Say it." },
    { role: "assistant", content: written.join("") },
  ];
  const shown = [{ role: "assistant", content: "Ready." }, ...example, ...example, example[0]];
  return { ...request, parallel_tool_calls: true, messages: [...request.messages, ...shown] };
}

/** llama.cpp behind a relay that records as a stand-in does. With no steps, requests pass through unchanged. */
async function startRelay(...steps) {
  const [refusals, usage] = [[], []];
  const api = await startApi(async ({ index, url, body }, response) => {
    const step = steps[Math.min(index, steps.length - 1)];
    const sent = step ? JSON.stringify(steered(JSON.parse(body), step)) : body;
    const answer = await fetch(origin + url, { method: "POST", body: sent });
    const text = await answer.text();
    if (!answer.ok) refusals.push(text);
    const events = text.split(/(?<=\n\n)/);
    const used = events.find((event) => event.includes('"usage"'));
    const counts = used && JSON.parse(used.slice("data: ".length)).usage;
    usage.push(counts && { inputTokens: counts.prompt_tokens, outputTokens: counts.completion_tokens });
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") });
    response.end(step?.end === "cut" ? events.slice(0, 4).join("") : text);
  });
  const config = { ...settings, baseUrl: `${api.origin}/v1` };
  const sent = (index) => JSON.parse(api.requests.at(index).body);
  return { ...api, config, refusals, usage, sent, wire: WIRES["openai-compatible"] };
}

describe("llama.cpp, with the model steered", () => testConversations(startRelay, { limits }));

describe("llama.cpp, with the model left alone", () => {
  test("every request is taken, every message gets a reply, and nothing is written unasked", async () => {
    const provider = await startRelay();
    const shop = await openShop(provider, { limits });
    for (const text of ["What is the status of my order ORD-7733?", "Please cancel it.", "No. What do you sell?"])
      expect((await shop.reply({ text })).text).not.toBe("");
    expect([provider.refusals, [...new Set(shop.sent())]]).toEqual([[], ["GET /orders/ORD-7733"]]);
    expect(provider.usage.filter(Boolean).length).toBeGreaterThanOrEqual(2);
  });

  test("a prompt that the template refuses takes the model from nobody else", async () => {
    const { ask } = connect({ host: new URL(origin).host, config: { ...settings, baseUrl: `${origin}/v1` } });
    const opensAsAssistant = { messages: ["assistant", "user"].map((role) => ({ role, content: "Hello" })) };
    for (let count = 0; count < 3; count++) await expect(ask(opensAsAssistant)).rejects.toThrow("Roles must alternate");
    expect((await ask({ maxOutputTokens: 5 }))[0].type).toBe("text");
  });
});
