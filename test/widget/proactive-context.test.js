import { expect, test } from "vitest";
import { modelOf } from "../conversations/breaking-model.js";
import { PROVIDERS, startProvider } from "../models/wire.js";
import { ANN, openSite } from "./site.js";
import { visitorAt } from "./visitor.js";

/** Has the site's one rule speak first. */
async function speakFirst(visitor, where) {
  const [{ id: rule }] = (await visitor.post("page", where)).body.rules;
  expect((await visitor.post("proactive", { ...where, rule, visit: "one" })).body.message_id).not.toBeNull();
}

test.each(PROVIDERS)(
  "%s is given the message that opened the chat and its result, after a user message",
  async (name) => {
    const site = await openSite();
    await site.addOffer();
    const model = await startProvider(name, { words: ["It is 20% off."] });
    await site.save("PATCH", "/agents/default", { model: { ...modelOf(model), api_key: model.config.apiKey } });
    const visitor = visitorAt(site);
    await speakFirst(visitor, { url: `${site.origin}/products/Boston%20fern` });

    expect((await visitor.say("How much would that save me?")).reply.text).toBe("It is 20% off.");
    const { messages, input, contents } = model.sent(0);
    const conversation = (messages ?? input ?? contents).filter(
      ({ role }) => role !== "system" && role !== "developer",
    );
    expect(conversation[0].role).toBe("user");
    expect(JSON.stringify(conversation)).toMatch(/20%.*This one is on offer today.*How much would that save me/);
  },
);

test("the built-in engine takes a follow-up to be about the order that it opened the chat with", async () => {
  const site = await openSite();
  await site.save("POST", "/tools", {
    name: "cancel_order",
    description: "Cancel an order.",
    method: "POST",
    url: `${site.api.origin}/orders/{order_id}/cancel`,
    parameters: [{ name: "order_id", description: "The order number, like ORD-1000" }],
  });
  await site.addOffer({ tool: "get_order", arguments: { order_id: { route: "product" } }, message: "Your order:" });
  const visitor = visitorAt(site, { token: site.sign(ANN) });
  await speakFirst(visitor, { url: `${site.origin}/products/ORD-4821` });
  expect((await visitor.say("Please cancel that order")).reply.confirmation).toMatchObject({
    tool: "cancel_order",
    arguments: { order_id: "ORD-4821" },
  });
});

test("the model is given the values in the page's route", async () => {
  const site = await openSite();
  await site.save("POST", "/screens", { name: "product", routes: ["/products/:product"] });
  const model = await startProvider("openai-compatible", { words: ["Let me see."] });
  await site.save("PATCH", "/agents/default", { model: modelOf(model) });
  await visitorAt(site).say("Would this suit a dark room?", { url: `${site.origin}/products/Kentia%20palm` });
  expect(model.requests[0].body).toContain("Kentia palm");
});
