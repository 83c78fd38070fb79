import { expect, test } from "vitest";
import { ada, resultOf } from "./toolbox.js";

const owned = { response_path: "data.orders", owner: { path: "email", equals: "{{visitor.email}}" } };
const total = { path: "data.orders.0.total", format: "money_minor", currency: "currency" };
const cardOf = async (card, orders) => {
  const json = { currency: "JPY", included: [{ name: "Bob" }], data: { orders, customer: "Bob" } };
  return (await resultOf({ ...owned, card }, { json }, { visitor: ada })).card;
};

test("beside an owner rule, a card takes only a currency from outside the checked part", async () => {
  const card = {
    title: "included.0.name",
    subtitle: "data.customer",
    badges: ["data.customer"],
    items: { path: "included", title: "name" },
    metric: { value: total },
  };
  const orders = [{ email: "bob@example.com" }, { email: ada.email, total: 1999 }];
  expect(await cardOf(card, orders)).toEqual({ title: "Look up", metric: { value: "¥1,999" } });
  expect(await cardOf(card, orders.slice(0, 1))).toBeUndefined();
});

test.each([
  ["huf", 499000, undefined, "4,990"],
  ["huf", 499050, undefined, "4,990.50"],
  ["IDR", 499000, undefined, "4,990"],
  ["COP", 499000, undefined, "4,990"],
  ["PKR", 499000, undefined, "4,990"],
  ["IQD", 4990000, undefined, "4,990"],
  ["KWD", 4990000, undefined, "4,990.000"],
  ["ISK", 4990, undefined, "4,990"],
  ["isk", 499000, { ISK: 2 }, "4,990"],
  ["mga", 4990, { MGA: 0 }, "4,990"],
])("%s %i, with the exceptions %j, is shown as %s", async (currency, amount, decimals, shown) => {
  const card = { title: { path: "amount", format: "money_minor", currency, decimals } };
  const { title } = (await resultOf({ card }, { json: { amount } })).card;
  // Node's versions differ on which currencies they show with cents.
  expect(title.replace(/^\D+|\.00$/g, "")).toBe(shown);
});
