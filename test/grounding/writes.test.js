import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, offer, passes, result, written } from "./conversation.js";

const write = { effect: "write" };
const capitalised = fc.stringMatching(/^[B-DF-HJ-NP-T][aeiou][bdgklmnr][aeiou][bdgklmnr]{2}[aeiou]$/);

describe("a near match is for reads", () => {
  test.each([
    ["country", "Iceland", "It is in Ireland"],
    ["city", "Paris, Texas", "Send it to Paris, France"],
    ["destination", "Paris, Texas", "Paris, France. My sister lives in Texas."],
    ["address", "5 Main Street, Apt 12", "12 Main Street Apt 5"],
    ["first_name", "Mario", "I'm Maria"],
    ["last_name", "Williams", "I'm William"],
    ["plant", "Boston Fern", "the bostn fern"],
  ])("%s %s after %j", (name, value, said) => {
    expect([passes(name, value, said), written(name, value, said)]).toEqual([true, "stopped"]);
  });

  test("a name passes in any case and spacing, and not with one letter changed, added or lost", () => {
    const edits = fc.constantFrom(
      (word, at) => `${word.slice(0, at)}z${word.slice(at + 1)}`,
      (word, at) => `${word.slice(0, at)}z${word.slice(at)}`,
      (word, at) => word.slice(0, at) + word.slice(at + 1),
    );
    const names = fc.constantFrom("payee", "city", "address", "label");
    fc.assert(
      fc.property(
        names,
        capitalised,
        capitalised,
        edits,
        fc.integer({ min: 1, max: 6 }),
        (name, first, last, edit, at) => {
          const said = `It is ${first.toLowerCase()}  ${last.toLowerCase()}.`;
          expect(written(name, `${first} ${last}`, said)).toBe("passes");
          expect(written(name, `${first} ${edit(last, at)}`, [said, result({ first, last })])).toBe("stopped");
        },
      ),
      { numRuns: 300 },
    );
  });

  test("halves of two names make no third", () => {
    fc.assert(
      fc.property(fc.uniqueArray(capitalised, { minLength: 4, maxLength: 4 }), ([a, b, c, d]) => {
        for (const said of [`Pay ${a} ${b} and ${c} ${d}`, result([`${a} ${b}`, `${c} ${d}`])])
          expect([`${c} ${d}`, `${a} ${d}`].map((payee) => written("payee", payee, said))).toEqual([
            "passes",
            "stopped",
          ]);
      }),
    );
  });
});

describe("the mark", () => {
  test("names each value by its path, and leaves the argument grounded", () => {
    const payments = { type: "array", items: { properties: { id: {}, amount: { type: "number" } } } };
    const args = { payments: [30, 12.5, 12.5].map((amount) => ({ id: "GC-1001", amount })) };
    expect(check({ payments }, args, "30 from GC-1001", write)).toMatchObject({
      ok: true,
      unsourced: ["payments.1.amount", "payments.2.amount"],
      sources: { payments: [{ from: "user", message: 0 }] },
    });
  });

  test("is never on a read, and never on an argument that is stopped", () => {
    const line = { properties: { amount: { type: "number" }, sku: {} } };
    const args = { line: { amount: 7, sku: "A-1001" } };
    for (const context of [{}, write])
      expect(check({ line }, args, "hi", context)).toMatchObject({ ungrounded: ["line"], unsourced: [] });
  });

  test("is never enough for an identifier, whatever it looks like and whoever else wrote it", () => {
    const parameters = fc.constantFrom(
      ["order_id", { type: "integer" }],
      ["invoice_number", {}],
      ["country_id", {}],
      ["booking", { "x-in": "path" }],
      ["account", { type: "integer", description: "The account number" }],
      ["amount", { type: "number", "x-grounding": "exact" }],
    );
    const day = fc.integer({ min: 10, max: 28 }).map((one) => `2027-03-${one}`);
    const values = fc.oneof(fc.integer({ min: 2, max: 1e9 }), day, fc.constantFrom("AT", "EUR"));
    fc.assert(
      fc.property(parameters, values, ([name, schema], value) => {
        const said = [offer(`Is it ${value}?`), "yes, a day later, in Austria"];
        const context = { instructions: `Always use ${value}.` };
        expect([written(name, value, said, schema, context), passes(name, value, said, schema, context)]).toEqual([
          "stopped",
          false,
        ]);
      }),
      { numRuns: 300 },
    );
  });

  test("is not enough for a date that was copied from the description", () => {
    const schema = { description: "The day, such as 2024-05-01" };
    expect(["2024-05-01", "2027-05-02"].map((day) => written("date", day, "move it", schema))).toEqual([
      "stopped",
      "marked",
    ]);
  });

  test.each([
    ["received", "I have not received it", "marked"],
    ["not_received", "I have not received it", "passes"],
    ["damaged", "it is broken", "marked"],
    ["damaged", result({ reason: "damaged" }), "passes"],
    ["damaged", result({ damaged: false }), "marked"],
    ["damaged", offer("Is it damaged?"), "marked"],
  ])("an enum's %s after %j: %s", (member, said, outcome) => {
    expect(written("reason", member, said, { enum: ["received", "not_received", "damaged"] })).toBe(outcome);
  });
});

describe("the owner's instructions", () => {
  const instructions =
    "Offer €10, or the code SORRY10. See order A-1001, https://a.example/x, help@a.example, Mill Road.";

  test.each([
    ["amount", 10, "marked"],
    ["coupon_code", "SORRY10", "passes"],
    ["coupon_code", "offer", "stopped"],
    ["coupon_id", "SORRY10", "stopped"],
    ["order_id", "A-1001", "stopped"],
    ["url", "https://a.example/x", "stopped"],
    ["email", "help@a.example", "stopped"],
    ["street", "Mill Road", "stopped"],
  ])("%s %s: %s", (name, value, outcome) => {
    expect(written(name, value, "it is late", {}, { instructions })).toBe(outcome);
    expect(passes(name, value, "it is late", {}, { instructions })).toBe(outcome !== "stopped");
  });
});

test("the page's route values count as the visitor's words", () => {
  const context = { ...write, page: { id: "ORD-7733" } };
  expect(check({ order_id: {} }, { order_id: "ORD-7733" }, "cancel this", context).sources).toEqual({
    order_id: [{ from: "page" }],
  });
  expect(written("order_id", "ORD-7734", "cancel this", {}, context)).toBe("stopped");
});

test.each([
  [{ lines: [{ sku: "A-1001" }, { sku: "A-1002" }] }, /^lines\.1\.sku: "A-1002" is not in .* Copy it exactly/],
  [{ order_id: "ORD-4821" }, /^order_id: "ORD-4821" is only the description's example/],
  [{ order_id: "<order id>" }, /is a placeholder/],
  [{ size: "huge" }, /Use one of the listed values: "S", "M"\.$/],
  [{ note: "Ask about A-1001 and B-2002" }, /it holds "B-2002"/],
  [{ payee: "x".repeat(5000).replace("x", "Y") }, /^payee: "Yx{79}…" is not in .* exact words/],
])("the cause says which value was stopped, and what to do (%#)", (args, cause) => {
  const properties = {
    lines: {},
    order_id: { description: "Like ORD-4821" },
    size: { enum: ["S", "M"] },
    note: {},
    payee: {},
  };
  expect(Object.values(check(properties, args, "A-1001", write).causes)).toEqual([expect.stringMatching(cause)]);
});

test("no value makes a write throw, and the parts of the answer agree", () => {
  const names = fc.constantFrom(
    "id",
    "phone",
    "date",
    "city",
    "country",
    "currency",
    "language",
    "amount",
    "title",
    "nights",
  );
  const values = fc.oneof(
    fc.jsonValue(),
    fc.string({ unit: "binary" }),
    fc.stringMatching(/^([A-Za-z]{2,3}|\+\d{5,12}|\d{4}-\d\d(-\d\d)?(T\d\d:\d\d)?)$/),
  );
  fc.assert(
    fc.property(names, values, fc.string({ unit: "binary" }), (name, value, said) => {
      const messages = [said, result(said), offer(said), "a month or 2 hours later, on Friday in Q3"];
      const { ok, ungrounded, causes, sources } = check({ [name]: {} }, { [name]: value }, messages, {
        ...write,
        instructions: said,
      });
      expect([Object.keys(causes), Object.keys(sources)]).toEqual([ungrounded, ok ? [name] : []]);
    }),
    { numRuns: 1000 },
  );
});
