import fc from "fast-check";
import { expect, test } from "vitest";
import { cardText } from "../../src/assistant/wording/result.js";
import { buildCard } from "../../src/call/card.js";
import { messageHtml } from "../../src/channels/email/html.js";
import { messageText } from "../../src/channels/message-text.js";
import { drawCard } from "../../src/cli/draw-card.js";
import { parseTool } from "../../src/tool/parse.js";
import { ada, resultOf } from "./toolbox.js";

const stock = { path: "in_stock", labels: { true: "In stock", false: "Sold out" } };
const listing = { title: { text: "Our mugs" }, items: { path: "", title: "name", badge: stock } };
const mugs = [
  { name: "Blue", in_stock: true },
  { name: "Red", in_stock: false },
];
const built = (card, json) => buildCard(card, json, { language: "en" });

test("a heading and labels are in the visitor's language, and the API's own words stay", async () => {
  const translations = { de: { "Our mugs": "Unsere Tassen", "Sold out": "Ausverkauft", Red: "Rot" } };
  const { card } = await resultOf({ card: listing, translations }, { json: mugs }, { language: "de-AT" });
  expect(cardText(card)).toBe("Unsere Tassen\n- Blue, In stock\n- Red, Ausverkauft");
});

test("a fixed heading needs something under it, unless the card has no path", async () => {
  for (const json of [[], [{ other: 1 }], { error: "none" }]) expect(built(listing, json)).toBeUndefined();
  const fixed = { title: { text: "Booked" }, subtitle: { text: "See you soon" }, badges: [{ text: "Free" }] };
  expect(built(fixed, {})).toEqual({ title: "Booked", subtitle: "See you soon", badges: ["Free"] });
  expect(built({ ...fixed, link: "url" }, {})).toBeUndefined();
  const owned = { card: listing, owner: { path: "email", equals: "{{visitor.email}}" } };
  const cardFor = async (email) => (await resultOf(owned, { json: [{ name: "Blue", email }] }, { visitor: ada })).card;
  expect(await cardFor(ada.email)).toEqual({ title: "Our mugs", items: [{ title: "Blue" }] });
  expect(await cardFor("bob@example.com")).toBeUndefined();
});

test("labels apply in every place", () => {
  const items = { path: "list", title: stock, subtitle: stock, value: stock, badge: stock };
  const card = { title: stock, subtitle: stock, metric: { value: stock }, badges: [{ ...stock, path: "all" }], items };
  const out = "Sold out";
  expect(built(card, { in_stock: false, all: [true, false], list: [{ in_stock: false }] })).toEqual({
    title: out,
    subtitle: out,
    metric: { value: out },
    badges: ["In stock", out],
    items: [{ title: out, subtitle: out, value: out, badge: out }],
  });
});

test.each([
  [{ labels: { "on-hold": "Waiting" } }, "ON-HOLD", "Waiting"],
  [{ labels: { a: "Small", A: "Large" } }, "A", "Large"],
  [{ labels: { 0: "Sold out", "*": "In stock" } }, 0, "Sold out"],
  [{ labels: { 0: "Sold out", "*": "In stock" } }, 14, "In stock"],
  [{ labels: { "*": "In stock" } }, null, undefined],
  [{ labels: { false: "" } }, false, undefined],
  [{ labels: { 0: "Free" }, format: "money", currency: "EUR" }, 0, "Free"],
  [{ labels: { 0: "Free" }, format: "money", currency: "EUR" }, 5, "€5.00"],
])("%j shows %j as %j", (field, value, shown) => {
  expect(built({ title: "id", subtitle: { path: "value", ...field } }, { id: 1, value }).subtitle).toBe(shown);
});

test("a value without a label is shown as it would be with no labels", () => {
  const values = fc.oneof(fc.jsonValue(), fc.constantFrom("constructor", "__proto__", "toString"));
  fc.assert(
    fc.property(values, (value) => {
      const shown = (field) => built({ title: "id", subtitle: field, badges: [field] }, { id: 1, value });
      expect(shown({ path: "value", labels: { "no such code": "Never" } })).toEqual(shown("value"));
    }),
  );
});

test.each([{}, { labels: {} }, { text: "Mugs", path: "name" }, { text: "Mugs", format: "date" }])(
  "the title %j is refused",
  (title) => {
    expect(
      parseTool({ name: "find", description: "Finds.", url: "https://api.shop.example", card: { title } }),
    ).toEqual({
      issues: [{ path: "card.title", message: "Give a path, or else only text." }],
    });
  },
);

test("an item's badge is shown in a chat message, a mail and a terminal", () => {
  const card = { title: "Our mugs", items: [{ title: "Red", value: "€9.00", badge: "<Sold out>" }] };
  expect(messageText({ text: "", card }, {})).toContain("- Red · €9.00 · <Sold out>");
  expect(messageHtml({ text: "", card })).toMatch(/€9\.00.*&(?:lt|#60);Sold out/);
  expect(drawCard(card)).toContain("[<Sold out>]");
});
