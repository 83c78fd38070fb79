import { expect, test } from "vitest";
import { offer, passes, result } from "./conversation.js";

const page = result({ filler: "lorem ipsum ".repeat(5000) });
const since = Array.from({ length: 40 }, () => [page, "and so on ".repeat(200)]).flat();

test.each([
  ["order_id", "ORD-7733", result({ id: "ORD-7733" }), true],
  ["order_id", "ORD-773", result({ id: "ORD-7733" }), false],
  ["order_id", "ORD-7733", offer("Is it ORD-7733?"), false],
  ["order_id", "ORD-7733", result({ id: "ORD-7733" }, { code: "not_found" }), false],
  ["summary", "Write to ada@example.com about ORD-7733.", "I'm ada@example.com, order ORD-7733", true],
  ["city", "Leeds", "I live in Leeds", true],
  ["city", "Leeds", "I live in leedz", false],
])("far back, %s %j must stand as it is written (%#)", (name, value, source, expected) => {
  expect(passes(name, value, [source, ...since])).toBe(expected);
});

const table = "17 4.50 ".repeat(900);

test.each([
  [`Deliver these next Friday: ${table}`, "2027-01-15", true],
  [`${table} and all of it tomorrow`, "2027-01-05", true],
  [`${table}. On 19 July, please. ${table}`, "2027-07-19", true],
  [`${table}. On 19 July, please. ${table}`, "2027-07-09", false],
])("a date is looked for around and inside a pasted table (%#)", (said, date, expected) => {
  expect(passes("date", date, said)).toBe(expected);
});
