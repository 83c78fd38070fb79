import { expect, test } from "vitest";
import { templateTools } from "../../src/project/templates.js";
import { resultOf } from "../call/toolbox.js";

test.each([
  ["huf", 499000],
  ["isk", 499000],
  ["ugx", 499000],
  ["mga", 4990],
  ["jpy", 4990],
])("Stripe's %s %i is shown as 4,990", async (currency, amount) => {
  const record = { customer_email: "ada@example.com", status: "active", currency, total: amount };
  const data = [{ ...record, items: { data: [{ price: { unit_amount: amount } }] } }];
  const lists = templateTools("stripe", {}).filter(({ name }) => name.startsWith("list_"));
  const shown = await Promise.all(
    lists.map(async ({ card, headers }) => (await resultOf({ card, headers }, { json: { data } })).card.items[0].value),
  );
  expect(shown).toEqual(Array(2).fill(expect.stringMatching(/^\D+4,990(?:\.00)?$/)));
});
