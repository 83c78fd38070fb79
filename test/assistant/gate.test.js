import { describe, expect, test } from "vitest";
import { ada, openShop, recall, search, track, tracking, yes } from "./shop.js";

const lastMessage = (prompt) => prompt.messages.at(-1).content;
const [parcelId] = recall.parameters;
const body = (name, more) => ({ name, location: "body", ...more });
const refund = {
  name: "refund_postage",
  description: "Refund the postage of a parcel.",
  method: "POST",
  url: "API/parcels/{parcel_id}/refund",
  parameters: [parcelId, body("amount", { type: "number" }), body("payee")],
};
const refunding = (args) => ({ tool: refund.name, arguments: { parcel_id: "PCL-7001", ...args } });
const text = "Refund some of the postage of PCL-7001";

describe("the model is told", () => {
  test("which value was stopped, and asks in its own words", async () => {
    const shop = await openShop({ script: [tracking("PCL-9999"), { text: "Which parcel is it" }] });
    const turn = await shop.reply({ text: "It is late and I am worried" });
    expect(lastMessage(shop.prompts[1])).toMatch(/Not sent.*parcel_id/);
    expect([turn.text, turn.history.at(-1).asked, shop.requests]).toEqual([
      "Which parcel is it",
      { tool: track.name, missing: ["parcel_id"], arguments: {} },
      [],
    ]);
  });

  test("which value a read went without, and that value is no source afterwards", async () => {
    const tool = { ...search, parameters: [...search.parameters, { name: "coupon_code" }] };
    const call = { tool: tool.name, arguments: { query: "tape", coupon_code: "SAVE-9000" } };
    const shop = await openShop({ tools: [tool], script: [call, { text: "We have it." }] });
    const turn = await shop.reply({ text: "Do you have tape?" });
    expect([shop.urls(), lastMessage(shop.prompts[1])]).toEqual([
      ["/packaging?query=tape"],
      expect.stringContaining("Sent without coupon_code"),
    ]);
    expect(JSON.stringify(turn.history)).not.toContain("SAVE-9000");
  });
});

test("code's own question never reads out how a list is built", async () => {
  const payments = body("payment_methods", {
    required: true,
    type: "array",
    items: { type: "object" },
    description: "An array of objects containing details about each payment method.",
  });
  const shop = await openShop({ tools: [{ ...refund, parameters: [parcelId, payments] }], script: [refunding({})] });
  expect((await shop.reply({ text })).text).toBe("Please tell me the payment methods.");
});

describe("a write keeps every argument", () => {
  test.each([true, false])("an amount with no source is marked and needs a yes (confirm: %s)", async (confirm) => {
    const shop = await openShop({
      tools: [{ ...refund, confirm }],
      script: [refunding({ amount: 31.4 }), { text: " " }],
    });
    const asked = await shop.reply({ text });
    expect([asked.text, shop.requests]).toEqual([
      expect.stringContaining("you did not say it yourself: amount 31.4."),
      [],
    ]);
    await shop.reply({ confirm: yes(asked), history: asked.history });
    expect(shop.writes().map(({ body }) => JSON.parse(body))).toEqual([{ amount: 31.4 }]);
  });

  test("an amount that the visitor said is not marked", async () => {
    const shop = await openShop({ tools: [refund], script: [refunding({ amount: 12 })] });
    expect((await shop.reply({ text: "Refund 12 euros of PCL-7001" })).text).not.toMatch(/yourself/);
  });

  test("an optional name with no source stops it, and is asked for", async () => {
    const shop = await openShop({ tools: [refund], script: [refunding({ payee: "Eve Mallory" })] });
    const turn = await shop.reply({ text });
    expect([turn.text, turn.confirmation, shop.requests]).toEqual(["Please tell me the payee.", undefined, []]);
  });

  test("an empty value is shown and sent", async () => {
    const tool = { ...refund, parameters: [parcelId, body("note")] };
    const shop = await openShop({ tools: [tool], script: [refunding({ note: "" }), { text: " " }] });
    const asked = await shop.reply({ text });
    await shop.reply({ confirm: yes(asked), history: asked.history });
    expect([asked.text, shop.writes()[0].body]).toEqual([expect.stringContaining("- Note: (empty)"), '{"note":""}']);
  });
});

describe("ownership", () => {
  const tools = [
    { ...track, owner: { path: "email", equals: "{{visitor.email}}" } },
    { ...recall, parameters: [{ ...parcelId, from: { tool: track.name, path: "id" } }] },
  ];
  const context = { visitor: ada };
  const open = (owners) => openShop({ tools, answer: () => ({ json: { id: "PCL-7001", email: owners.shift() } }) });

  test("is checked before the visitor is asked", async () => {
    const shop = await open(["bob@example.com"]);
    const turn = await shop.reply({ text: "Recall parcel PCL-7001", context });
    expect([turn.confirmation, turn.text]).toEqual([undefined, expect.stringMatching(/not done.*your own account/)]);
  });

  test("is checked again before the write is sent", async () => {
    const shop = await open([ada.email, "bob@example.com"]);
    const asked = await shop.reply({ text: "Recall parcel PCL-7001", context });
    const turn = await shop.reply({ confirm: yes(asked), history: asked.history, context });
    expect([turn.calls[0].result.code, shop.writes()]).toEqual(["other_identity", []]);
  });
});

test.each([200, 409])("the API's reason for refusing with a %i reaches the visitor, with no model", async (status) => {
  const shop = await openShop({ answer: () => ({ status, json: { success: false, error: "Already delivered" } }) });
  const { history } = await shop.reply({ text: "Recall parcel PCL-7001" });
  expect((await shop.reply({ text: "yes", history })).text).toBe(
    "That failed and was not done: Recall parcel. The reason given: Already delivered",
  );
});

describe("the engine does not overrule a model", () => {
  test.each([
    "Do you have chat support on weekends?",
    "Can I speak to someone in Polish?",
    "How is my account balance worked out?",
  ])("on %j", async (question) => {
    const shop = await openShop({ script: [{ text: "Good question." }] });
    const turn = await shop.reply({ text: question });
    expect([turn.text, turn.handoff, turn.needsVerification]).toEqual(["Good question.", undefined, undefined]);
  });

  test("but its agreement spares the visitor a second question about a person", async () => {
    const shop = await openShop({ script: [{ text: "Here." }, { text: "[PERSON]" }] });
    const { history } = await shop.reply({ text: "Track parcel PCL-7001" });
    expect((await shop.reply({ text: "I want to talk to a human", history })).handoff).toBe("requested");
  });
});
