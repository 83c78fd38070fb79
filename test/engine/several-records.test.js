import fc from "fast-check";
import { expect, test } from "vitest";
import "../support/seed.js";
import { ask, call, read, text, visit, whole } from "./business.js";

const idsOf = ({ arguments: first, more = [] }) => [first, ...more].map((args) => Object.values(args)[0]);

test("up to ten listed records are all looked up, each once and in order", () => {
  const numbers = fc.array(fc.integer({ min: 2000, max: 2030 }), { minLength: 2, maxLength: 10 });
  const opening = fc.constantFrom("What's the status of", "Status of repairs", "Please check", "Where are my repairs");
  const property = fc.property(
    opening,
    numbers,
    fc.constantFrom(" and ", ", and ", ", ", " & "),
    (words, said, and) => {
      const ids = said.map((number) => `REP-${number}`);
      const proposal = visit()(`${words} ${ids.slice(0, -1).join(", ")}${and}${ids.at(-1)}?`);
      expect(proposal).toMatchObject({ action: "call", tool: "get_repair", certain: true });
      expect(idsOf(proposal)).toEqual([...new Set(ids)]);
    },
  );
  fc.assert(property);
});

test("a list may leave out the prefix, or answer a question", () => {
  expect(idsOf(visit()("Status of repairs 2041, 2042 and 2043?"))).toEqual(["REP-2041", "REP-2042", "REP-2043"]);
  const say = visit();
  say("Is my repair ready?");
  expect(idsOf(say("REP-2041 and REP-2042"))).toEqual(["REP-2041", "REP-2042"]);
});

test("short numbers are listed after the record's name", () => {
  const say = visit([read("get_invoice", "Look up the status of an invoice.", { id: whole("The key") })]);
  expect(idsOf(say("Status of invoice 7, 8 and 9?"))).toEqual([7, 8, 9]);
});

test("the other arguments go with each, and may come later", () => {
  const parameters = { sku: text("The article, like SK-100"), store: text("Which", { enum: ["north", "south"] }) };
  const say = visit([read("check_stock", "Check the stock of an article in a store.", parameters)]);
  expect(say("Check the stock of SK-201 and SK-202")).toMatchObject(ask("check_stock", "store"));
  expect(say("north")).toMatchObject({
    ...call("check_stock", { sku: "SK-201", store: "north" }),
    more: [{ sku: "SK-202", store: "north" }],
  });
});

test("eleven records are not cut down to ten", () => {
  const ids = Array.from({ length: 11 }, (_, at) => `REP-${2040 + at}`);
  expect(visit()(`Status of ${ids.join(", ")}`).action).not.toBe("call");
});

test.each([
  ["a choice", "Status of REP-2041 or REP-2042?"],
  ["a correction", "Status of REP-2041, sorry, REP-2042"],
  ["a range", "Status of REP-2041 - REP-2049"],
  ["a write", "Cancel REP-2041 and REP-2042"],
])("%s gives a question", (_, message) => {
  expect(visit()(message)).toMatchObject({ action: "ask", missing: ["repair_id"] });
});
