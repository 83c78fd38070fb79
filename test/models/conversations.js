// The conversations that every provider must be able to hold, whether it is a stand-in or a real server.
import { expect, onTestFinished, test } from "vitest";
import { createAssistant } from "../../src/assistant/index.js";
import { createToolbox } from "../../src/index.js";
import { tryModel } from "../../src/models/trial.js";
import { startApi } from "../support/api.js";
import { connect } from "./wire.js";

let signatures = 0;
/** A step in which the model thinks, and then calls a tool once for each order. */
export const calling = (name, ...orders) => ({
  calls: orders.map((order_id) => ({ name, arguments: JSON.stringify({ order_id }) })),
  signature: btoa(`thought ${signatures++}`),
});
export const saying = (text) => ({ words: text.split(/(?= )/) });

/** An assistant on `provider`, and one conversation with it. No turn may fall back unless it says so. */
export async function openShop(provider, options, more = {}) {
  const api = await startApi(({ url, method }) => ({
    json: { id: url.split("/")[2], status: method === "GET" ? "Shipped" : "Cancelled", ...more },
  }));
  const parameters = [{ name: "order_id", description: "The order number, like ORD-4821" }];
  const tools = [
    { name: "get_order", description: "Look up the status of an order.", url: `${api.origin}/orders/{order_id}` },
    { name: "cancel_order", description: "Cancel an order.", method: "POST", url: `${api.origin}/cancel/{order_id}` },
  ].map((tool) => ({ ...tool, parameters, card: { title: "id", subtitle: "status" } }));
  const toolbox = createToolbox({ tools, allow: [api.host, provider.host] });
  onTestFinished(() => toolbox.close());
  const assistant = createAssistant({ toolbox, model: provider.config, ...options });
  const shop = {
    history: [],
    sent: () => api.requests.map(({ method, url }) => `${method} ${url}`).sort(),
    async reply(input) {
      const turn = await assistant.reply({ history: shop.history, ...input });
      shop.history = JSON.parse(JSON.stringify(turn.history));
      return turn;
    },
    async say(input) {
      const turn = await shop.reply(typeof input === "string" ? { text: input } : input);
      expect([provider.refusals, turn.trace.fallback]).toEqual([[], undefined]);
      return turn;
    },
  };
  return shop;
}

/** Declares the tests. `start(...steps)` gives a provider whose model takes those steps. */
export function testConversations(start, options) {
  test("the fast path: the model words the result of a call that code made", async () => {
    const provider = await start(saying("It has shipped."), saying("You are welcome."));
    const shop = await openShop(provider, options);
    const turn = await shop.say("What is the status of my order ORD-7733?");
    expect([turn.text, shop.sent()]).toEqual(["It has shipped.", ["GET /orders/ORD-7733"]]);
    expect(turn.trace.usage).toEqual({ requests: 1, ...provider.usage[0] });
    expect((await shop.say("Is that good news for me?")).text).toBe("You are welcome.");
  });

  test("parallel reads: one round makes both, and goes back whole in this turn and the next", async () => {
    const steps = [calling("get_order", "ORD-7733", "ORD-7734"), saying("Both have shipped."), saying("Yes.")];
    const provider = await start(...steps);
    const shop = await openShop(provider, { ...options, fastPath: false });
    expect((await shop.say("Where are ORD-7733 and ORD-7734?")).text).toBe("Both have shipped.");
    expect(shop.sent()).toEqual(["GET /orders/ORD-7733", "GET /orders/ORD-7734"]);
    await shop.say("Is that good news for me?");
    for (const index of [1, 2])
      expect(provider.wire.calls(provider.sent(index))).toEqual([{ order_id: "ORD-7733" }, { order_id: "ORD-7734" }]);
  });

  test("an approved write: it follows a read, and leaves once, after the yes", async () => {
    const steps = [calling("get_order", "ORD-7733"), calling("cancel_order", "ORD-7733"), saying("Anything else?")];
    const provider = await start(...steps);
    const shop = await openShop(provider, { ...options, fastPath: false });
    const { confirmation } = await shop.say("Please check ORD-7733 and then cancel it.");
    expect(shop.sent()).toEqual(["GET /orders/ORD-7733"]);
    const turn = await shop.say({ confirm: { id: confirmation.id, approved: true } });
    expect(turn.text).toContain("Anything else?");
    expect(shop.sent()).toEqual(["GET /orders/ORD-7733", "POST /cancel/ORD-7733"]);
  });

  test("a handoff: the model asks for a person, and goes on after a member has written", async () => {
    const provider = await start(saying("[PERSON]"), saying("Glad to help."));
    const shop = await openShop(provider, options);
    expect((await shop.say("This is getting me nowhere at all.")).handoff).toBe("requested");
    shop.history.push(
      { role: "member", content: "Bo here." },
      { role: "member", content: "It is sorted out." },
      { role: "handoff", state: "ended", at: new Date().toISOString() },
    );
    expect((await shop.say("Is there anything more that I should know?")).text).toBe("Glad to help.");
    expect(provider.requests.at(-1).body).toContain("It is sorted out.");
  });

  test("a trimmed prompt: a round's results push old messages out, and the next round is still taken", async () => {
    const steps = [calling("get_order", "ORD-7733"), calling("get_order", "ORD-7734"), saying("Both have shipped.")];
    const provider = await start(...steps);
    const limits = { ...options?.limits, promptTokens: 800 };
    const shop = await openShop(provider, { fastPath: false, limits }, { note: "Packed with care. ".repeat(30) });
    shop.history = Array.from({ length: 60 }, (_, index) => ({
      role: index % 2 === 0 ? "user" : "assistant",
      content: `Earlier message ${index} is about the weather.`,
    }));
    expect((await shop.say("Where are ORD-7733 and ORD-7734?")).text).toBe("Both have shipped.");
    const oldest = provider.requests.map(({ body }) => Number(/Earlier message (\d+)/.exec(body)[1]));
    expect(0 < oldest[0] && oldest[0] < oldest[2]).toBe(true);
  });

  test("a failure in mid-stream: its words are taken back, and the next turn has the model again", async () => {
    const provider = await start({ ...saying("It is a long story"), end: "cut" }, saying("You are welcome."));
    const shop = await openShop(provider, options);
    const turn = await shop.reply({ text: "What is the status of my order ORD-7733?" });
    expect([turn.text, provider.requests.length]).toEqual(["ORD-7733: Shipped", 1]);
    expect(turn.trace.fallback).toMatch(/finish/);
    expect(turn.trace.usage.outputTokens).toBeGreaterThan(0);
    expect((await shop.say("Is that good news for me?")).text).toBe("You are welcome.");
  });

  test("the connection test's conversation", async () => {
    const provider = await start(...TRIAL);
    const { steps } = await tryModel(connect(provider).model, 100, new AbortController().signal);
    expect([provider.refusals, steps.filter(({ passed }) => passed).length]).toEqual([[], 3]);
  });
}

/** What a capable model does in the connection test. */
const TRIAL = [
  saying("It has shipped."),
  calling("get_order", "ORD-1002", "ORD-1003"),
  saying("Both have shipped."),
  calling("cancel_order", "ORD-1003"),
  saying("It is cancelled."),
];
