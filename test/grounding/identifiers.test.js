import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { offer, passes, result } from "./conversation.js";

const hinted = { description: "The order number, like ORD-4821" };
const sentences = fc.constantFrom(
  "Where is my order @?",
  "Wo bleibt meine Bestellung „@“?",
  "¿Dónde está mi pedido @?",
  "Où est ma commande « @ » ?",
  "Onde está o meu pedido (@)?",
  "Де моє замовлення №@?",
  "मेरा ऑर्डर @ कहाँ है।",
);
const identifiers = fc.stringMatching(/^([A-Z]{2,3}-)?[1-9]\d{3,11}(-[A-Z\d]{2})?$/);

test.each([
  ["4821", "Order 4,821", true],
  ["821", "Order 4,821", false],
  ["14", "Order 14,821", false],
  ["567", "Order 1,234,567", false],
  ["102", "Orders 101,102", true],
])("%s in %j: a thousands comma does not end a number", (id, said, grounded) => {
  expect(passes("order_id", id, said)).toBe(grounded);
});

describe("in any language", () => {
  test("an identifier passes whatever its case and punctuation", () => {
    fc.assert(
      fc.property(sentences, identifiers, fc.constantFrom("", " ", "-", "_"), (sentence, id, gap) =>
        passes("order_id", id, sentence.replace("@", id.toLowerCase().replaceAll("-", gap))),
      ),
    );
  });

  test("any altered digit is stopped, alone or inside free text", () => {
    fc.assert(
      fc.property(sentences, identifiers, fc.nat(), fc.integer({ min: 1, max: 9 }), (sentence, id, pick, step) => {
        const digits = [...id.matchAll(/\d/g)];
        const { 0: digit, index } = digits[pick % digits.length];
        const altered = id.slice(0, index) + ((Number(digit) + step) % 10) + id.slice(index + 1);
        const said = sentence.replace("@", id);
        fc.pre(altered !== "2027");
        expect([passes("order_id", altered, said, hinted), passes("summary", `About ${altered}.`, said)]).toEqual([
          false,
          false,
        ]);
      }),
      { numRuns: 300 },
    );
  });

  test("a part never passes, from the visitor or a result", () => {
    fc.assert(
      fc.property(sentences, identifiers, fc.nat(), fc.nat(), (sentence, id, from, length) => {
        const part = id.slice(from % id.length).slice(0, 1 + (length % id.length));
        const isAll = (form) => form === part.replace(/^-/, "");
        fc.pre(![id, id.replace(/^[A-Z]+-/, "")].some(isAll) && /\d/.test(part));
        return !passes("order_id", part, [sentence.replace("@", id), result({ id })]);
      }),
      { numRuns: 500 },
    );
  });
});

describe("an identifier", () => {
  test.each([
    ["ORD-7733", "it's 7733", hinted, true],
    ["ORD-7733", "it's 7733", { pattern: "^ORD-\\d+$" }, true],
    ["ORD-7733", "it's 7733", {}, false],
    ["INV-7733", "it's 7733", hinted, false],
    ["ORD-7733", "invoice INV-7733", hinted, false],
    ["7733", "invoice INV-7733", hinted, false],
    ["ORD-3", "I ordered 3 shirts", hinted, false],
    [55120, "ticket TKT-55120", { type: "integer" }, true],
    ["ORD-7733", "ऑर्डर ७७३३", hinted, true],
    ["ORD-7733", "seven seven three three", hinted, true],
    ["1", "that one", {}, false],
    ["50", "it cost 12.50", {}, false],
    ["7733", "订单7733在哪里", {}, true],
    ["", "anything", { "x-in": "path" }, false],
  ])("%j after %j (%j): %s", (value, said, schema, ok) => expect(passes("order_id", value, said, schema)).toBe(ok));

  test("comes from a result, but not from two values of one", () => {
    expect(passes("id", "4821", result({ note: "order:\n4821" }))).toBe(true);
    expect(passes("id", "4821", result({ sizes: [48, 21], names: ["48", "21"] }))).toBe(false);
  });

  test("is not vouched for by the assistant, a member or the instructions", () => {
    for (const role of ["assistant", "member", "system"])
      expect(passes("id", "A-5150", { role, content: "A-5150" })).toBe(false);
  });

  test("is not laundered by a failure or an echoed query", () => {
    expect(passes("id", "A-5150", { role: "tool", content: "No order A-5150.", code: "http_error" })).toBe(false);
    const call = { arguments: { query: "SAVE20" } };
    expect(passes("coupon_code", "SAVE20", result({ query: "SAVE20", hits: [] }, { call }))).toBe(false);
    expect(passes("coupon_code", "SAVE20", result({ query: "SAVE20", hits: ["SAVE20"] }, { call }))).toBe(true);
  });

  test("is any path parameter", () => {
    expect(passes("slug", "boston-fern", "the Boston fern", { "x-in": "path" })).toBe(true);
    expect(passes("slug", "boston-ferns", ["the Boston fern", offer("boston-ferns")], { "x-in": "path" })).toBe(false);
  });
});

describe("contacts and addresses", () => {
  test.each([
    ["email", "Ada@Example.com", "I'm ada@example.com.", true],
    ["email", "ada@example.com", "I'm a.da@example.com", false],
    ["email", "ada@example.com", "I'm not.ada@example.com", false],
    ["email", "ada@example.co", "I'm ada@example.co.uk", false],
    ["email", "ada@example.com, eve@example.com", "ada@example.com", false],
    ["user_id", "ada@example.com", "ada example com", false],
    ["phone", "+14155550123", "call +1 (415) 555-0123", true],
    ["phone", "+444155550123", "call (415) 555-0123", false],
    ["url", "https://example.com/a", "see (https://EXAMPLE.com/a).", true],
    ["url", "https://example.com", "my site is example.com.", true],
    ["url", "https://example.com", "I'm ada@example.com", false],
    ["url", "https://example.com/a", "see https://example.com/a/b", false],
    ["url", "https://example.com/a-b", "see https://example.com/ab", false],
  ])("%s %s after %j: %s", (name, value, said, ok) => expect(passes(name, value, said)).toBe(ok));

  test("only a verified identity is a source", () => {
    const visitor = {
      id: "v1",
      email: "ada@example.com",
      phone: "+442079460123",
      claims: { account: { id: "AC-991" } },
    };
    for (const verified of [true, false]) {
      for (const [name, value] of [
        ["email", visitor.email],
        ["phone", "020 7946 0123"],
        ["account_id", "AC-991"],
      ]) {
        expect(passes(name, value, "hello", {}, { visitor: { ...visitor, verified } })).toBe(verified);
      }
    }
  });
});

describe("stand-ins and examples", () => {
  test.each(["unknown", "N/A", "<order id>", "{order_id}", "order_id"])("%s needs the visitor's word", (value) => {
    expect(passes("order_id", value, ["What is my order id? na", result({ note: value })], hinted)).toBe(false);
    expect(passes("order_id", value, `It says ${value} here`, hinted)).toBe(true);
  });

  test("free text and names may not copy them either", () => {
    const schema = { description: "What to look for, e.g. 'red roses'" };
    expect(["red roses", "unknown", "flowers"].map((query) => passes("query", query, "a gift", schema))).toEqual([
      false,
      false,
      true,
    ]);
    expect(passes("city", "Paris", offer("Paris?"), { description: "A city, such as Paris or Rome." })).toBe(false);
  });
});

test.each(["id_cliente", "skuValue"])("%s is an identifier, so a near miss does not pass", (name) => {
  expect([passes(name, "abcdef", "it is abcdef"), passes(name, "abcdef", "it is abcdeg")]).toEqual([true, false]);
});
