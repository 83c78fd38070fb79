import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkGrounding } from "../../src/grounding/index.js";
import { passes, result } from "./conversation.js";

const user = (content) => ({ role: "user", content });

test("the verdict names what failed, and where the rest came from", () => {
  const properties = { order_id: {}, sku: {}, size: { enum: ["S", "M"] }, gift: { type: "boolean" }, coupon_code: {} };
  const args = { order_id: "A-1001", sku: "TS-100", size: "M", gift: true, coupon_code: "SAVE-9000" };
  expect(checkGrounding({ properties }, args, { messages: [user("order A-1001"), result({ sku: "TS-100" })] })).toEqual(
    {
      ok: false,
      ungrounded: ["coupon_code"],
      causes: { coupon_code: expect.stringContaining("SAVE-9000") },
      unsourced: [],
      sources: {
        order_id: [{ from: "user", message: 0 }],
        sku: [{ from: "tool", message: 1 }],
        size: [{ from: "schema" }],
        gift: [{ from: "schema" }],
      },
    },
  );
});

test("a value outside its enum is not listed by the owner", () => {
  expect(passes("size", "XXL", "any size", { enum: ["S", "M"] })).toBe(false);
});

test("a boolean passes only where one is wanted", () => {
  const schemas = [
    { type: "boolean" },
    {},
    { type: ["string", "boolean"] },
    { type: "string" },
    { type: "integer" },
    { "x-in": "path" },
  ];
  expect(schemas.map((schema) => passes("parcel", false, "hi", schema))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
});

describe.each(["x-grounding", "grounding"])("%s", (keyword) => {
  test("overrides the kind", () => {
    expect(passes("query", "late parcel", "it is late", { [keyword]: "exact" })).toBe(false);
    expect(passes("size", "M", "any size", { enum: ["M"], [keyword]: "exact" })).toBe(false);
    expect(passes("country_code", "DE", "Germany", { [keyword]: "free" })).toBe(true);
    expect(passes("country_code", "DE 99881", "Germany", { [keyword]: "free" })).toBe(false);
    expect(passes("order_id", "99881", "hi", { [keyword]: "off" })).toBe(true);
  });

  test("holds for what is inside, unless that has its own", () => {
    const schema = { [keyword]: "free", properties: { sku: { [keyword]: "exact" } } };
    expect([{ city: "Rome" }, { sku: "fern" }].map((value) => passes("filter", value, "hi", schema))).toEqual([
      true,
      false,
    ]);
  });
});

describe("nested values", () => {
  const items = {
    type: "array",
    items: { type: "object", properties: { sku: {}, quantity: { type: "integer", default: 1 } } },
  };

  test("every leaf is traced by its own name", () => {
    const said = "two of TS-100-M and HD-220";
    expect(
      passes(
        "items",
        [
          { sku: "TS-100-M", quantity: 2 },
          { sku: "HD-220", quantity: 1 },
        ],
        said,
        items,
      ),
    ).toBe(true);
    expect(passes("items", [{ sku: "TS-100-M", quantity: 3 }], said, items)).toBe(false);
    expect(passes("order_ids", ["1001", "100"], "1001 and 1002", { type: "array" })).toBe(false);
  });

  test("unlisted keys are checked too", () => {
    expect(passes("flags", { "eve@example.com": true }, "hi")).toBe(false);
    expect(
      checkGrounding({}, JSON.parse('{"__proto__":"A-1001","constructor":"A-1002"}'), { messages: [] }).ungrounded,
    ).toHaveLength(2);
  });

  test("references and alternatives are followed", () => {
    const schema = {
      properties: {
        size: { anyOf: [{ $ref: "#/$defs/size" }, { type: "null" }] },
        loop: { $ref: "#/properties/loop" },
      },
      $defs: { size: { type: "string", enum: ["S", "M"] } },
    };
    expect(checkGrounding(schema, { size: "M", loop: "Rome" }, { messages: [] }).ungrounded).toEqual(["loop"]);
  });

  test("endless nesting is refused", () => {
    expect(passes("tree", JSON.parse(`${"[".repeat(5000)}${"]".repeat(5000)}`), "hi")).toBe(false);
  });
});

describe("input", () => {
  test("a message may be a list of parts, and may be edited between checks", () => {
    const message = user([{ type: "text", text: "order A-1001" }]);
    expect(passes("id", "A-1001", message)).toBe(true);
    message.content = "order A-1002";
    expect(passes("id", "A-1001", message)).toBe(false);
  });

  test("a wrong call names its fault", () => {
    expect(() => checkGrounding({}, '{"id":1}', { messages: [] })).toThrow(/arguments as an object/);
    expect(() => checkGrounding({}, {}, {})).toThrow(/messages/);
    expect(() => checkGrounding({}, {}, { messages: [], now: "today" })).toThrow(/valid Date/);
  });

  test("no value and no message makes it throw", () => {
    const names = fc.constantFrom("id", "email", "url", "phone", "end_date", "time", "city", "query", "days");
    const moments = fc.stringMatching(/^(\d{4}-\d\d-\d\d)?(T?\d\d:\d\d(:00)?(Z|\+\d\d:00)?)?$/);
    const values = fc.oneof(fc.jsonValue(), fc.string({ unit: "binary" }), moments);
    fc.assert(
      fc.property(names, values, fc.string({ unit: "binary" }), (name, value, said) => {
        expect(passes(name, value, [said, "for 3 days", result(said)])).toBeTypeOf("boolean");
      }),
      { numRuns: 1000 },
    );
  });
});
