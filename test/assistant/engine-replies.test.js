import { expect, test } from "vitest";
import { insurance, openShop, track } from "./shop.js";

const text = "Track parcel PCL-7001";
const { card: _, ...bare } = track;
const answer = () => ({ json: { id: "PCL-7001", status: "In transit", dueDate: "Friday", cost_price: 3 } });

test("a result with a card is told from the card alone", async () => {
  const shop = await openShop({ answer, tools: [{ ...track, response_fields: ["id", "status", "dueDate"] }] });
  expect((await shop.reply({ text })).text).toBe("PCL-7001: In transit");
  expect(shop.events.at(-1).repeatsCard).toBe(true);
  expect((await shop.reply({ text, showRawResults: true })).text).toBe("PCL-7001: In transit");
});

test("one without a card is told from its response_fields", async () => {
  const shop = await openShop({ answer, tools: [{ ...bare, response_fields: ["status", "dueDate"] }] });
  expect((await shop.reply({ text })).text).toBe("- Status: In transit\n- Due date: Friday");
});

test("with neither, only the owner sees it", async () => {
  const shop = await openShop({ answer, tools: [{ ...bare, cache_answers: true }] });
  expect((await shop.reply({ text, showRawResults: true })).text).toContain("- Cost price: 3");
  expect((await shop.reply({ text })).text).toBe("I got a result, but I can't show it here.");
});

test("a long list is cut, and says so", async () => {
  const shop = await openShop({
    tools: [{ ...bare, response_fields: ["stop"] }],
    answer: () => ({ json: Array(500).fill({ stop: "Leeds" }) }),
  });
  const lines = (await shop.reply({ text })).text.split("\n");
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([14, "- stop: Leeds", "This is only part of the result."]);
});

test.each([
  [{ json: [] }, "I couldn't find anything for that."],
  [{ status: 404, json: {} }, "I couldn't find anything for that."],
  [{ status: 503, json: {} }, "I couldn't get that information."],
])("%j is told as %j", async (response, line) => {
  const shop = await openShop({ answer: () => response });
  expect((await shop.reply({ text })).text).toBe(
    `${line}\n\nWould you like to talk to a person?\n\n1. Talk to a person`,
  );
});

test("a question names the choices, and the next message answers it", async () => {
  const tool = {
    name: "get_postage",
    description: "Show the postage price.",
    url: "API/postage",
    parameters: [{ name: "size", required: true, enum: ["small", "large"] }],
  };
  const shop = await openShop({ tools: [tool] });
  const asked = await shop.reply({ text: "What is the postage price?" });
  expect(asked.text).toBe("Please tell me the size.\n\n1. small\n2. large");
  await shop.reply({ text: "large", history: asked.history });
  expect(shop.urls()).toEqual(["/postage?size=large"]);
});

test.each([
  ["index", "index of the invoice to get", "the index of the invoice"],
  ["id", "A unique integer value identifying this Invoice.", "the invoice ID"],
  ["invoice_id", "Invoice number", "the invoice number"],
  ["invoice_id", "Your invoice number", "your invoice number"],
])("%s, described as %j, is asked for as %j", async (name, description, asked) => {
  const parameters = [{ name, description }];
  const tool = { name: "get_invoice", description: "Show an invoice.", url: `API/invoices/{${name}}`, parameters };
  const shop = await openShop({ tools: [tool] });
  expect((await shop.reply({ text: "Show my invoice" })).text).toBe(`Please tell me ${asked}.`);
});

test("a list's records leave out their empty fields", async () => {
  const json = [{ size: "small", note: null, extras: [], tracked: false }];
  const tool = {
    name: "get_postage",
    description: "Show postage.",
    url: "API/postage",
    response_fields: ["size", "note", "extras", "tracked"],
  };
  const shop = await openShop({ tools: [tool], answer: () => ({ json }) });
  expect((await shop.reply({ text: "Show postage" })).text).toBe("- size: small, tracked: false");
});

test("small talk gets a phrase, and what nothing covers gets the offer of a person", async () => {
  const shop = await openShop({ knowledge: [insurance] });
  expect((await shop.reply({ text: "thanks!" })).text).toBe("You're welcome!");
  expect((await shop.reply({ text: "Who won the cup final?" })).text).toBe(
    "I don't know the answer to that. Would you like to talk to a person?\n\n1. Talk to a person",
  );
});

test("decide goes as far as the gate, and neither calls nor spends anything", async () => {
  const shop = await openShop();
  const { decide } = shop.assistant;
  const bound = ["track_parcel", "recall_parcel"];
  expect(await decide({ text })).toEqual({
    action: "call",
    tool: track.name,
    arguments: { parcel_id: "PCL-7001" },
    certain: true,
    bound,
  });
  expect(await decide({ text: "Track my parcel" })).toEqual({
    action: "ask",
    tool: track.name,
    missing: ["parcel_id"],
    bound,
  });
  expect(await decide({ text: "Show my account balance" })).toEqual({ action: "none", needsVerification: true, bound });
  const { history } = await shop.reply({ text: "Recall parcel PCL-7001" });
  expect(await decide({ text: "no", history })).toMatchObject({ action: "none" });
  expect(await decide({ text: "yes", history })).toMatchObject({
    action: "call",
    tool: "recall_parcel",
    certain: false,
  });
  expect(shop.requests).toEqual([]);
  await shop.reply({ text: "yes", history });
  expect(shop.writes()).toHaveLength(1);
});

test("a short question about the latest result looks that record up again", async () => {
  const shop = await openShop({ answer, tools: [track], knowledge: [insurance] });
  const { history, card } = await shop.reply({ text });
  expect(await shop.reply({ text: "and when will it arrive?", history })).toMatchObject({
    card,
    calls: [{ tool: "track_parcel" }],
  });
  expect((await shop.reply({ text: "Does insurance cover it?", history })).text).toContain("breakage");
  expect((await shop.reply({ text: "cool", history })).text).toMatch(/^All right/);
});
