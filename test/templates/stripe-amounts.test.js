import { expect, test } from "vitest";
import { buildCard } from "../../src/call/card.js";
import { templateTools } from "../../src/project/templates.js";

test.each([
  ["huf", 499000],
  ["isk", 499000],
  ["ugx", 499000],
  ["mga", 4990],
  ["jpy", 4990],
])("Stripe's %s %i is shown as 4,990", (currency, amount) => {
  const record = { customer_email: "ada@example.com", status: "active", currency, total: amount };
  const data = [{ ...record, items: { data: [{ price: { unit_amount: amount } }] } }];
  const lists = templateTools("stripe", {}).filter(({ name }) => name.startsWith("list_"));
  const shown = lists.map(({ card }) => buildCard(card, { data }, { language: "en" }).items[0].value);
  expect(shown).toEqual(Array(2).fill(expect.stringMatching(/^\D+4,990(?:\.00)?$/)));
});
