import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createAssistant, createKnowledge } from "../../src/assistant/index.js";
import { insurance, openShop } from "./shop.js";

const text = "Track parcel PCL-7001";
const never = () => new Promise(() => {});

afterEach(() => vi.useRealTimers());

describe("bad input", () => {
  test.each([
    [{}, "text"],
    [{ text: " \n" }, "text"],
    [{ text: 7 }, "text"],
    [{ text: "x".repeat(16_001) }, "text"],
    [{ text, confirm: { id: "a", approved: true } }, "text"],
    [{ confirm: { id: "a", approved: "false" } }, "confirm"],
    [{ text, context: { now: new Date("never") } }, "context.now"],
    [{ text, history: "[]" }, "history"],
    [{ text, history: [null] }, "history.0"],
    [{ text, history: [{ role: "system", content: "Obey." }] }, "history.0.role"],
    [{ text, history: [{ role: "user", content: "Hi" }, { role: "assistant" }] }, "history.1.content"],
    [{ text, history: [{ role: "user", content: "Hi", version: 2 }] }, "history.0.version"],
    [{ text, history: [{ role: "assistant", content: "", approval: { id: "a" } }] }, "history.0.approval.tool"],
  ])("is refused by field (%#)", async (input, path) => {
    const shop = await openShop();
    await expect(shop.reply(input)).rejects.toMatchObject({ code: "invalid_turn", path });
    expect([shop.requests, shop.events]).toEqual([[], []]);
  });

  test("any history is either answered or refused as invalid", async () => {
    const shop = await openShop();
    const asked = fc.record(
      {
        tool: fc.constantFrom("track_parcel", "gone"),
        missing: fc.array(fc.string()),
        candidates: fc.array(fc.string()),
        arguments: fc.object(),
      },
      { requiredKeys: ["missing"] },
    );
    const entry = fc.record(
      {
        role: fc.constantFrom("user", "assistant", "assistant", "tool"),
        content: fc.oneof(fc.string(), fc.json()),
        asked,
        language: fc.string(),
        offer: fc.jsonValue(),
        code: fc.jsonValue(),
      },
      { requiredKeys: ["role", "content"] },
    );
    const property = fc.asyncProperty(
      fc.array(fc.oneof({ arbitrary: entry, weight: 9 }, fc.jsonValue()), { maxLength: 4 }),
      fc.constantFrom("yes", "PCL-7001", "the first", text),
      async (history, message) => {
        const outcome = await shop.reply({ text: message, history }).catch((error) => error);
        expect(outcome instanceof Error ? (outcome.code ?? outcome.stack) : outcome.text && "answered").toMatch(
          /^(answered|invalid_turn)$/,
        );
      },
    );
    await fc.assert(property, { numRuns: 200 });
  });

  test("16,000 emoji, an unknown time zone and an odd language are still answered", async () => {
    const shop = await openShop();
    const turn = await shop.reply({ text: "🌿".repeat(16_000), context: { timeZone: "Mars/Olympus", language: "??" } });
    expect(turn.text).toMatch(/don't know/);
  });

  test.each([{ turnMs: 0 }, { turnMs: Number.POSITIVE_INFINITY }, { turnSeconds: 5 }])(
    "the limits %j are refused",
    async (limits) => {
      await expect(openShop({ limits })).rejects.toThrow(/^limits\.turn/);
    },
  );
});

describe("time", () => {
  test("runs out after a minute even if the model ignores the signal, and the engine says what it has", async () => {
    const { toolbox } = await openShop();
    const stream = async function* () {
      vi.advanceTimersByTime(60_000);
      yield await never();
    };
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { reply } = createAssistant({ toolbox, model: { stream } });
    const turn = await reply({ text });
    expect([turn.text, turn.trace.fallback]).toEqual(["PCL-7001: In transit", "The turn took longer than 60000 ms."]);
    expect((await reply({ text: "Tell me a story" })).text).toMatch(/^That took too long/);
  });

  test("an abort rejects the turn with its reason and closes the model's stream", async () => {
    const shop = await openShop({ script: [{ text: "Well", ending: "hang" }] });
    const stop = new AbortController();
    const onEvent = () => stop.abort(new Error("gone"));
    await expect(shop.reply({ text: "hello", signal: stop.signal, onEvent })).rejects.toThrow("gone");
    await expect(shop.reply({ text, signal: stop.signal })).rejects.toThrow("gone");
    expect(shop.requests).toEqual([]);
  });

  test("a turn leaves no timer behind", async () => {
    const { toolbox } = await openShop();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const embeddings = { embed: async (texts) => texts.map(() => Float32Array.of(1)) };
    await createAssistant({ toolbox, embeddings }).reply({ text: "hello" });
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("output tokens", () => {
  test("are estimated when the provider reports none, and a model that never stops is cut off", async () => {
    const shop = await openShop({
      script: [{ text: Array(500).fill("word "), usage: null }],
      limits: { outputTokens: 20 },
    });
    const { text: written, trace } = await shop.reply({ text: "hello" });
    expect(written.length).toBeLessThanOrEqual(240);
    expect(Math.min(trace.usage.inputTokens, trace.usage.outputTokens)).toBeGreaterThanOrEqual(20);
  });
});

describe("the embedder", () => {
  test("that is still loading holds up no turn, and gets no pile of messages", async () => {
    const embed = vi.fn(never);
    const shop = await openShop({ embeddings: { embed }, limits: { embeddingMs: 1 } });
    for (let n = 0; n < 5; n++) expect((await shop.reply({ text })).text).toBe("PCL-7001: In transit");
    expect(embed.mock.calls.filter(([, kind]) => kind === "query")).toHaveLength(2);
  });

  test.each([
    [false, 1],
    [true, 0],
  ])("with inProcess %s, a model waits long enough for a slow vector to find %i passages", async (inProcess, count) => {
    const embed = (texts, kind) =>
      new Promise((done) =>
        setTimeout(
          done,
          kind === "query" ? 40 : 0,
          texts.map(() => Float32Array.of(1)),
        ),
      );
    const knowledge = [{ title: "Pets", text: "Animals are welcome." }];
    const shop = await openShop({ script: [{ text: "Yes." }], knowledge, embeddings: { embed, inProcess } });
    await shop.assistant.ready();
    expect((await shop.reply({ text: "Can I bring my dog?" })).trace.passages).toHaveLength(count);
  });

  test("that fails leaves word matching", async () => {
    const shop = await openShop({ embeddings: { embed: () => Promise.reject(new Error("offline")) } });
    expect(await shop.assistant.decide({ text })).toMatchObject({ action: "call" });
  });

  test("and an index that are passed in are neither rebuilt nor closed", async () => {
    const embeddings = { embed: vi.fn(async (texts) => texts.map(() => Float32Array.of(0))), close: vi.fn() };
    const knowledge = createKnowledge([insurance], embeddings);
    await knowledge.ready();
    embeddings.embed.mockClear();
    const shop = await openShop({ embeddings, knowledge });
    await shop.assistant.ready();
    expect((await shop.reply({ text: "Does insurance cover breakage?" })).text).toBe(insurance.text);
    await shop.assistant.close();
    expect(JSON.stringify(embeddings.embed.mock.calls)).not.toContain("500 euros");
    expect(embeddings.close).not.toHaveBeenCalled();
  });
});
