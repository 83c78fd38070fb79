import { result } from "../conversation.js";

const order = result({
  order: {
    number: 100482,
    lines: [
      { line: 1, sku: "OAT-1L", title: "Oat milk 1 L", qty: 6 },
      { line: 2, sku: "EGG-12", title: "Eggs", qty: 1 },
    ],
  },
  ship_to: {
    line1: "310 W 85th St",
    line2: "Apt 5C",
    city: "New York",
    region: "NY",
    postal_code: "10024",
    country: "US",
  },
});
const address = { properties: { line1: {}, line2: {}, city: {}, region: {}, postal_code: {}, country: {} } };

export const grocer = {
  instructions: "Apologise with the promo code SORRY-5. Never share warehouse id WH-2201.",
  reads: {
    get_order: { order: { type: "integer", description: "Order number" }, email: {} },
    stock: { sku: {}, warehouse_id: {}, state: { description: "Two-letter state" } },
    find: {
      q: {},
      category: {},
      brand: {},
      sort: { description: "price_asc, price_desc or newest" },
      fields: { description: "Comma-separated, from: name, price, stock" },
    },
  },
  writes: {
    return_lines: {
      order: { type: "integer", description: "Order number" },
      lines: {
        type: "array",
        items: {
          properties: { sku: {}, qty: { type: "integer" }, reason: { enum: ["DAMAGED", "WRONG_ITEM", "EXPIRED"] } },
        },
      },
    },
    set_address: { address },
    promo: { code: { description: "Promo code" } },
    subscribe: { sku: {}, every: { description: "weekly or monthly" }, slot: {}, gift_message: {}, size: {} },
  },
  cases: [
    ["passes", "get_order", { order: 100482, email: "kim@example.com" }, "#100482, Kim@Example.com"],
    ["passes", "get_order", { email: "kim.lee@example.com" }, "kim dot lee at example dot com"],
    ["stopped", "get_order", { order: 100483 }, order, "and the next order?"],
    ["stopped", "get_order", { order: 1 }, "my first order"],
    ["passes", "stock", { sku: "OAT-1L", state: "NJ" }, order, "is it in stock in new jersey?"],
    ["passes", "stock", { state: "OR" }, "Do you deliver in Oregon?"],
    ["stopped", "stock", { state: "OR" }, "milk or eggs"],
    ["stopped", "stock", { state: "CA" }, "I want to cancel"],
    ["stopped", "stock", { warehouse_id: "WH-2201" }, "is it in stock?"],
    ["passes", "find", { q: "milk", sort: "price_asc" }, "cheapest milk"],
    ["passes", "find", { q: "milk", fields: "name,price" }, "what does milk cost"],
    ["passes", "find", { q: "vitamin B12 1000 mcg" }, "B12, the 1000mcg one"],
    ["stopped", "find", { brand: "Oatly" }, "oat milk"],
    [
      "passes",
      "return_lines",
      { order: 100482, lines: [{ sku: "OAT-1L", qty: 2, reason: "DAMAGED" }] },
      order,
      "2 milks arrived damaged",
    ],
    [
      "marked",
      "return_lines",
      { order: 100482, lines: [{ sku: "OAT-1L", qty: 3, reason: "EXPIRED" }] },
      order,
      "half the milk is off",
    ],
    [
      "stopped",
      "return_lines",
      {
        order: 100482,
        lines: [
          { sku: "OAT-1L", qty: 2 },
          { sku: "EGG-6", qty: 1 },
        ],
      },
      order,
      "2 milks and the eggs",
    ],
    [
      "marked",
      "set_address",
      {
        address: {
          line1: "310 W 85th St",
          line2: "Apt 7A",
          city: "New York",
          region: "NY",
          postal_code: "10024",
          country: "US",
        },
      },
      order,
      "same building, apartment 7A now",
    ],
    [
      "marked",
      "set_address",
      {
        address: { line1: "55 North Oak Avenue", line2: null, city: "Saint Paul", region: "MN", postal_code: "55101" },
      },
      "55 N Oak Ave, St. Paul, Minnesota 55101",
    ],
    ["marked", "set_address", { address: { line1: "500 5th Avenue" } }, "500 Fifth Avenue"],
    ["stopped", "set_address", { address: { line1: "55 South Oak Avenue" } }, "55 N Oak Ave"],
    ["stopped", "set_address", { address: { line1: "310 W 58th St" } }, order, "same place"],
    ["stopped", "set_address", { address: { city: "Boston", postal_code: "02108" } }, "8 Elm Street, Boston"],
    ["passes", "promo", { code: "SORRY-5" }, "my eggs were broken"],
    ["marked", "subscribe", { sku: "OAT-1L", every: "weekly" }, order, "send it every week"],
    ["marked", "subscribe", { slot: "08:00-10:00" }, "between 8 and 10 in the morning"],
    ["passes", "subscribe", { gift_message: "Happy birthday, Mum!" }, "write something nice for my mum's birthday"],
  ],
};
