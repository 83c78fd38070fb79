import fc from "fast-check";
import { expect, test } from "vitest";
import { offer, passes, result } from "./conversation.js";

const languages = fc.constantFrom("en", "de", "es", "fr", "pt", "uk", "hi");
const dayAt = (offset) => new Date(Date.UTC(2027, 5, offset)).toISOString().slice(0, 10);

test("a result's date may move by the days that the visitor said, and by no others", () => {
  fc.assert(
    fc.property(fc.nat(300), fc.integer({ min: 2, max: 20 }), fc.integer({ min: -25, max: 25 }), (day, step, moved) => {
      const said = [result({ delivery: dayAt(day) }), `Make it ${step} days later`];
      expect(passes("date", dayAt(day + step), said)).toBe(true);
      expect(passes("date", dayAt(day + moved), said)).toBe(moved === 0 || Math.abs(moved) === step);
    }),
  );
});

test("a quarter gives its own ends, and no other quarter's", () => {
  const quarters = fc.integer({ min: 1, max: 4 });
  fc.assert(
    fc.property(fc.integer({ min: 2020, max: 2030 }), quarters, quarters, (year, said, asked) => {
      const end = new Date(Date.UTC(year, 3 * asked, 0)).toISOString().slice(0, 10);
      expect(passes("end_date", end, `Q${said} ${year}`)).toBe(said === asked);
    }),
  );
});

test.each([
  ["country", "region", ["AT", "AU", "IE", "IS", "NE", "NG", "SI", "SK", "SE", "CH", "US", "GB", "IN", "BR"]],
  ["currency", "currency", ["EUR", "USD", "GBP", "JPY", "INR", "UAH", "CHF", "BRL"]],
])("a %s's name gives its code in every language, and no other code", (name, type, codes) => {
  const code = fc.constantFrom(...codes);
  fc.assert(
    fc.property(languages, code, code, (language, said, asked) => {
      const words = new Intl.DisplayNames(language, { type }).of(said);
      expect(passes(name, asked, `(${words})`)).toBe(said === asked);
    }),
    { numRuns: 500 },
  );
});

test("the next page follows the last one, and no other does", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 50 }), fc.integer({ min: 1, max: 5 }), (page, step) => {
      const said = [result({ rows: [] }, { call: { arguments: { page } } }), "more"];
      expect(passes("page", page + step, said, { type: "integer" })).toBe(step === 1);
    }),
  );
});

test("a page size needs no source, unless it is a slip for the visitor's own", () => {
  expect(["my orders", "my last 101 orders"].map((said) => passes("limit", 100, said, { type: "integer" }))).toEqual([
    true,
    false,
  ]);
});

test("a result's value counts though it is the description's example, and the assistant's does not", () => {
  const schema = { description: "The order number, like ORD-4821" };
  const said = [result({ id: "ORD-4821" }), offer("Is it like ORD-4821?")];
  expect(said.map((one) => passes("order_id", "ORD-4821", [one, "yes"], schema))).toEqual([true, false]);
});

test("a named place gives a short public code, and never a record's id or another name", () => {
  const said = [offer("Where from?"), "Houston", offer("And where to?"), "Newark"];
  expect(passes("origin", "IAH", said)).toBe(true);
  for (const [name, value] of [
    ["origin_id", "IAH"],
    ["origin", "ROME"],
    ["origin", "IA7"],
    ["plan", "IAH"],
  ])
    expect(passes(name, value, said)).toBe(false);
});
