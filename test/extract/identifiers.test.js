import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findIdentifiers } from "../../src/extract/identifiers.js";
import { kindOfParameter } from "../../src/extract/parameter-kind.js";
import { fitShape } from "../../src/extract/shape.js";

const found = (text) => findIdentifiers(text).map(({ kind, value }) => `${kind} ${value}`);

describe("identifiers", () => {
  test.each([
    ["Is HD-220-XL in stock?", ["code HD-220-XL"]],
    ["ticket #12, order 94107.", ["digits 12", "digits 94107"]],
    ["near sw1a 1aa or K1A 0B1", ["postcode sw1a 1aa", "postcode K1A 0B1"]],
    ["(see https://example.com/a_1?b=2).", ["url https://example.com/a_1?b=2"]],
    ["मेरा ऑर्डर ORD-७७३३ है।", ["code ORD-7733"]],
    ["1001,1002", ["digits 1001", "digits 1002"]],
    ["3 shirts at 12.50 on 2027-01-03 at 5pm, the 3rd time, ada1@example.com", []],
  ])("%s", (text, expected) => expect(found(text)).toEqual(expected));

  test("a span says where its text stands", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), fc.string(), (before, after) => {
        const text = `${before} AB-1234 ${after}`;
        for (const span of findIdentifiers(text)) expect(text.slice(span.start, span.end)).toBe(span.text);
      }),
    );
  });
});

describe("a parameter's shape", () => {
  const hinted = { description: "The order number, like ORD-4821" };

  test.each([
    ["ord-3318", hinted, { value: "ORD-3318", match: "exact" }],
    ["ORD3318", hinted, { value: "ORD-3318", match: "exact" }],
    ["7733", hinted, { value: "ORD-7733", match: "completed" }],
    ["hd-220-xl", { examples: ["TS-100-M"] }, { value: "HD-220-XL", match: "similar" }],
    ["55120", { pattern: "^TKT-\\d{5}$" }, { value: "TKT-55120", match: "completed" }],
    ["77", { description: "Starts with 'RMA-'" }, { value: "RMA-77", match: "completed" }],
    ["551", { pattern: "^TKT-\\d{5}$" }, undefined],
    ["GC-77QP-X2M9", hinted, undefined],
    ["94107", { pattern: "(?P<zip>" }, { value: "94107", match: "unknown" }],
  ])("%s against %j", (said, schema, fit) => expect(fitShape(said, schema)).toEqual(fit));
});

describe("a parameter's kind", () => {
  test.each([
    ["orderID", {}, "identifier"],
    ["filter[sku]", {}, "identifier"],
    ["ticket_number", { type: "integer" }, "identifier"],
    ["city", { "x-in": "path" }, "identifier"],
    ["day", { "x-in": "path", format: "date" }, "date"],
    ["number_of_seats", { type: "integer" }, "number"],
    ["paid", { type: ["boolean", "null"] }, "boolean"],
    ["country_code", { enum: ["DE"] }, "enum"],
    ["contact_email", {}, "email"],
    ["email_subject", {}, "free"],
    ["phone_number", {}, "phone"],
    ["return_url", {}, "url"],
    ["date_of_birth", {}, "date"],
    ["created_at", {}, "date-time"],
    ["title", { description: "A short summary of the problem" }, "free"],
    ["valid", {}, "text"],
  ])("%s %j is %s", (name, schema, kind) => expect(kindOfParameter(name, schema)).toBe(kind));
});
