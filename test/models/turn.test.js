import { describe, expect, onTestFinished, test } from "vitest";
import { createAssistant } from "../../src/assistant/index.js";
import { createToolbox } from "../../src/index.js";
import { startApi } from "../support/api.js";
import { KEY, PROVIDERS, startProvider } from "./wire.js";

const text = "What is the status of my order ORD-7733?";
const lookup = { call: { name: "get_order", arguments: '{"filter_order_id":"ORD-7733"}' }, signature: "c2lnbmVk" };
const reply = { words: ["It is ", "on its way."] };

describe.each(PROVIDERS)("a turn with %s", (name) => {
  async function shop(steps, options = { fastPath: false }) {
    const api = await startApi(() => ({ json: { id: "ORD-7733", status: "Shipped" } }));
    const provider = await startProvider(name, ...steps);
    const tool = {
      name: "get_order",
      description: "Look up the status of an order.",
      url: `${api.origin}/orders`,
      parameters: [{ name: "filter[order_id]", required: true, description: "The order number, like ORD-4821" }],
      card: { title: "id", subtitle: "status" },
    };
    const toolbox = createToolbox({ tools: [tool], allow: [api.host, provider.host] });
    onTestFinished(() => toolbox.close());
    const assistant = createAssistant({ toolbox, model: provider.config, ...options });
    return { assistant, provider, urls: () => api.requests.map(({ url }) => decodeURIComponent(url)) };
  }

  test("calls a tool, answers, and keeps the call for the next turn", async () => {
    const { assistant, provider, urls } = await shop([lookup, reply]);
    const turn = await assistant.reply({ text });
    expect([turn.text, urls()]).toEqual(["It is on its way.", ["/orders?filter[order_id]=ORD-7733"]]);
    await assistant.reply({ text: "Is that good?", history: JSON.parse(JSON.stringify(turn.history)) });
    expect(provider.wire.calls(provider.sent(2))).toEqual([{ filter_order_id: "ORD-7733" }]);
    expect(provider.requests[1].body).toContain(lookup.signature);
  });

  test("makes a round's calls together, and sends the round back whole in this turn and the next", async () => {
    const ids = ["ORD-7733", "ORD-7734", "ORD-7735"];
    const calls = ids.map((id) => ({ name: "get_order", arguments: JSON.stringify({ filter_order_id: id }) }));
    const { assistant, provider, urls } = await shop([{ calls, signature: lookup.signature }, reply]);
    const turn = await assistant.reply({ text: `Where are ${ids.join(", ")}?` });
    expect([turn.text, urls().length, provider.requests.length]).toEqual(["It is on its way.", 3, 2]);
    await assistant.reply({ text: "Is that good?", history: JSON.parse(JSON.stringify(turn.history)) });
    for (const { body } of provider.requests.slice(1)) {
      expect(provider.wire.calls(JSON.parse(body))).toEqual(ids.map((id) => ({ filter_order_id: id })));
      // The last call comes before the first result.
      expect(body.slice(0, body.indexOf("Shipped"))).toMatch(/filter_order_id\\?":\\?"ORD-7735/);
    }
  });

  test("asks once for a clear lookup", async () => {
    const { assistant, provider } = await shop([reply], {});
    expect((await assistant.reply({ text })).text).toBe("It is on its way.");
    expect(provider.requests).toHaveLength(1);
    expect(provider.requests[0].body).toContain("Shipped");
  });

  test("recovers from malformed arguments", async () => {
    const { assistant, urls } = await shop([
      { call: { name: "get_order", arguments: '{"filter_order_id": ORD' } },
      lookup,
      reply,
    ]);
    expect([(await assistant.reply({ text })).text, urls().length]).toEqual(["It is on its way.", 1]);
  });

  test("falls back to the built-in engine, and soon stops asking", async () => {
    const { assistant, provider } = await shop([
      { status: 503, headers: { "retry-after": "0" }, message: `Down for ${KEY}` },
    ]);
    for (let count = 0; count < 4; count++) {
      const turn = await assistant.reply({ text });
      expect(turn.text).toContain("Shipped");
      expect(JSON.stringify(turn.trace)).toContain("answered 503");
      expect(JSON.stringify(turn)).not.toContain(KEY);
    }
    expect(provider.requests).toHaveLength(6);
  });

  test("still gives the result when the reply is cut short", async () => {
    const { assistant, urls } = await shop([lookup, { words: ["It is "], end: "cut" }]);
    expect((await assistant.reply({ text })).text).toContain("Shipped");
    expect(urls()).toHaveLength(1);
  });
});
