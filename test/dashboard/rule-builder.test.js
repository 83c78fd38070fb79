import fc from "fast-check";
import { expect, test } from "vitest";
import { Expression, TimeLimit } from "../../src/expression/index.js";
import { withValue } from "../../web/dashboard/form/paths.js";
import { withLookupName } from "../../web/dashboard/pages/tools/rules/expressions.js";
import { lookupOf, nameFor, sourcesFor } from "../../web/dashboard/pages/tools/rules/new-lookup.js";
import { conditionFor } from "../../web/dashboard/pages/tools/rules/sample.js";
import { withRowName, withUrl } from "../../web/dashboard/pages/tools/sections/rename.js";
import { withTranslationsCarried } from "../../web/dashboard/pages/tools/translations.js";
import { COMPARISONS } from "../../web/dashboard/rules/comparisons.js";
import {
  literalOf,
  pathsOf,
  problemOf,
  quantifierOf,
  readCondition,
  wordsOf,
  writeCondition,
} from "../../web/dashboard/rules/condition.js";
import { keyOfPath, listsIn, writeValues } from "../../web/dashboard/rules/paths.js";
import { withLookupRenamed, withParametersRenamed } from "../../web/dashboard/rules/rename.js";

const NOW = new Date("2030-06-15T12:00:00Z");
const RUNS = { numRuns: 500 };

function evaluate(source, scope) {
  const { value, problem } = Expression.compile(source).evaluate({ now: NOW, ...scope }, new TimeLimit());
  return problem ?? value;
}

const awkward = (more = "") => fc.string({ unit: fc.constantFrom(..."ab01 .-'\"\\[]()é€😀/", ...more), maxLength: 6 });
const key = fc.oneof(
  fc.constantFrom("status", "in", "true", "null", "if", "all", "size", "has", "item", "r", "args", "0", "$id", "a-b"),
  awkward("\n"),
);
const root = fc.constantFrom("order", "item2", "b");
const path = fc.tuple(root, fc.array(fc.oneof(key, key, fc.constant(null)), { maxLength: 4 })).map((all) => all.flat());
const typed = fc.oneof(awkward(), fc.constantFrom("200", "-5", "19.90", "007", "12345678901234567890", "2030-01-31"));
const quantifier = fc.constantFrom("all", "exists", "first");

const condition = fc
  .record({
    subject: path,
    comparison: fc.constantFrom(...Object.keys(COMPARISONS)),
    other: fc.option(path),
    texts: fc.array(typed.filter(Boolean), { minLength: 1, maxLength: 3 }),
    isNumber: fc.boolean(),
    chosen: fc.array(quantifier, { minLength: 8, maxLength: 8 }),
  })
  .map(({ subject, comparison, other, texts, isNumber, chosen }) => {
    const { takes } = COMPARISONS[comparison];
    const literals = texts.map((text) => literalOf(text, comparison, isNumber));
    const side = other ? { path: other } : { typed: takes === "values" ? literals : literals.slice(0, 1) };
    const lists = listsIn([subject, other ?? []]);
    const quantifiers = Object.fromEntries(lists.map((list, at) => [keyOfPath(list), chosen[at]]));
    return { subject, comparison, other: takes === "nothing" ? { typed: [] } : side, quantifiers };
  });

const shown = (one) => ({ ...one, quantifiers: listsIn(pathsOf(one)).map((list) => quantifierOf(one, list)) });

/** A scope with this value at the path. Each list on the way has one item. */
const holding = ([step, ...rest], value) =>
  step === undefined ? value : step === null ? [holding(rest, value)] : { [step]: holding(rest, value) };

const rule = (subject, comparison, texts = [], more = {}) =>
  writeCondition({
    subject,
    comparison,
    other: { typed: texts.map((text) => literalOf(text, comparison, false)) },
    quantifiers: {},
    ...more,
  });

test("whatever is built compiles, and comes back from its expression the same", () => {
  fc.assert(
    fc.property(condition, (built) => {
      const source = writeCondition(built);
      expect(Expression.compile(source).canBeBoolean).toBe(true);
      expect(shown(readCondition(source))).toEqual(shown(built));
    }),
    { numRuns: 1500 },
  );
});

test("a clicked text is itself and nothing else, whatever its keys and quotes", () => {
  fc.assert(
    fc.property(path, typed.filter(Boolean), quantifier, (subject, text, chosen) => {
      const quantifiers = Object.fromEntries(listsIn([subject]).map((list) => [keyOfPath(list), chosen]));
      const verdicts = (value) =>
        ["is", "oneOf", "isNot", "noneOf"].map((one) =>
          evaluate(rule(subject, one, [text], { quantifiers }), holding(subject, value)),
        );
      expect(verdicts(text)).toEqual([true, true, false, false]);
      expect(verdicts(`${text}x`)).toEqual([false, false, true, true]);
      expect([evaluate(writeValues(subject), holding(subject, text))].flat(9)).toEqual([text]);
    }),
    RUNS,
  );
});

test("amounts compare as numbers, also when either side is sent as text", () => {
  const cents = fc.integer({ min: -100_000, max: 100_000 });
  const written = (amount, asText) => (asText ? (amount / 100).toFixed(2) : amount / 100);
  fc.assert(
    fc.property(path, cents, cents, fc.boolean(), fc.boolean(), (subject, left, step, leftAsText, rightAsText) => {
      const right = step % 3 === 0 ? left : step;
      const scope = { ...holding(subject, written(left, leftAsText)), args: { "a-b": written(right, rightAsText) } };
      const expected = {
        is: left === right,
        atMost: left <= right,
        atLeast: left >= right,
        below: left < right,
        above: left > right,
      };
      for (const [comparison, holds] of Object.entries(expected)) {
        expect(evaluate(rule(subject, comparison, [written(right, true)]), scope)).toBe(holds);
        expect(evaluate(rule(subject, comparison, [], { other: { path: ["args", "a-b"] } }), scope)).toBe(holds);
      }
    }),
    { numRuns: 200 },
  );
});

test("an id keeps its zeros and its last digit", () => {
  const holds = (text, value) => evaluate(rule(["order", "id"], "is", [text]), { order: { id: value } });
  expect([holds("007", "007"), holds("7", "007"), holds("7", 7)]).toEqual([true, false, true]);
  expect(holds("12345678901234567890", "12345678901234567891")).toBe(false);
});

test("empty means missing, null, no text or no items", () => {
  fc.assert(
    fc.property(path, key, (parent, field) => {
      const verdicts = (record) =>
        ["empty", "notEmpty"].map((one) => evaluate(rule([...parent, field], one), holding(parent, record)));
      expect(verdicts({})).toEqual([true, false]);
      for (const value of [null, "", [], {}]) expect(verdicts({ [field]: value })).toEqual([true, false]);
      for (const value of [0, false, "x", [null], { a: 1 }])
        expect(verdicts({ [field]: value })).toEqual([false, true]);
    }),
    { numRuns: 200 },
  );
});

test("dates and lists mean what their words say", () => {
  fc.assert(
    fc.property(fc.integer({ min: -2000, max: 2000 }), fc.nat(60), (hoursAgo, count) => {
      const order = {
        at: new Date(NOW - hoursAgo * 3_600_000).toISOString(),
        list: Array(Math.abs(hoursAgo) % 60).fill(1),
      };
      const expected = {
        withinWholeDays: hoursAgo >= -14 && hoursAgo < (count + 1) * 24,
        withinDays: hoursAgo >= -14 && hoursAgo <= count * 24,
        mostDaysOld: hoursAgo <= count * 24,
        mostHoursOld: hoursAgo <= count,
        daysAgo: hoursAgo > count * 24,
        daysAhead: -hoursAgo >= count * 24,
        hoursAhead: -hoursAgo >= count,
        mostItems: order.list.length <= count,
        leastItems: order.list.length >= count,
      };
      for (const [comparison, holds] of Object.entries(expected)) {
        const subject = ["order", comparison.endsWith("Items") ? "list" : "at"];
        expect(evaluate(rule(subject, comparison, [String(count)]), { order }), comparison).toBe(holds);
      }
    }),
  );
  fc.assert(
    fc.property(fc.array(fc.record({ back: fc.nat(3), bought: fc.nat(3) }), { minLength: 1 }), (lines) => {
      const holds = (chosen) =>
        evaluate(
          rule(["order", "lines", null, "back"], "below", [], {
            other: { path: ["order", "lines", null, "bought"] },
            quantifiers: { [keyOfPath(["order", "lines"])]: chosen },
          }),
          { order: { lines } },
        );
      const each = lines.map(({ back, bought }) => back < bought);
      expect(["all", "exists", "first"].map(holds)).toEqual([each.every(Boolean), each.some(Boolean), each[0]]);
    }),
  );
});

test.each([
  ['order.status=="pending"', "order › status is pending"],
  ["args.amount <= order.total", "amount is at most order › total"],
  ["days_since(order.delivered) <= 30", "order › delivered is not older than 30 days"],
  ["hours_since(booking.start) <= -24", "booking › start is at least 24 hours ahead"],
  ["parcels.all(p, p.status == 'delivered')", "For every item in parcels: parcels › status is delivered"],
  ["order.status in ['pending', 'on-hold']", "order › status is one of pending, on-hold"],
])("%s reads as words", (source, words) => {
  expect(wordsOf(readCondition(source))).toBe(words);
});

test.each([
  "args.amount <= order.total - order.refunded",
  "order.status == 'pending' || order.express == true",
  "order.lines.all(l, l.ok == true) && order.lines.all(l, l.ok == true)",
  "order.lines.all(l, l.price <= order.lines[0].price)",
  "order.lines[1].price <= 5",
  "order.lines.all(l, order.total <= 5)",
  "order.total <= 5 // for now",
  "order.total <= 5e3",
  "order.note == 'a\\x41'",
  "order.note == r'a\\n'",
  "order.note == 'a\\nb'",
  "!has(order.a) || order.b in [null, '', [], {}]",
  "order.status == 'pending",
  "",
])("%s stays an expression", (source) => {
  expect(readCondition(source)).toBeUndefined();
});

test("a clicked day takes in today in every time zone and all of the 30th day, and no day to come", () => {
  const source = writeCondition(conditionFor(["order", "delivered"], "2030-06-01", {}));
  const holds = (delivered, now = NOW) => evaluate(source, { order: { delivered }, now });
  const days = ["2030-05-15", "2030-05-16", "2030-06-15", "2030-06-17"];
  expect(days.map((day) => holds(day))).toEqual([false, true, true, false]);
  expect(holds("2030-06-15", new Date("2030-06-15T00:00+13:00"))).toBe(true);
});

test("a click starts the likely rule, and never makes a limit of the sample", () => {
  const tool = { parameters: [{ name: "amount", type: "number" }] };
  const start = (subject, value) => {
    const built = conditionFor(subject, value, tool);
    return problemOf(built) ? built.comparison : writeCondition(built);
  };
  expect(start(["order", "status"], "pending")).toBe("order.status == 'pending'");
  expect(wordsOf(readCondition(start(["charge", "created"], 1_790_000_000)))).toBe(
    "charge › created is within the last 30 days",
  );
  expect(start(["order", "id"], 1_790_000_000)).toBe("order.id == '1790000000'");
  expect(start(["order", "lines", null, "ok"], true)).toBe("order.lines.all(item, item.ok == true)");
  expect([start(["order", "total"], "19.99"), start(["args", "amount"], "")]).toEqual(["atMost", "atMost"]);
  const limit = (text) => problemOf(readCondition(rule(["args", "amount"], "atMost", [text])));
  expect(["200", "€200", "1,000", "200,50"].map((text) => Boolean(limit(text)))).toEqual([false, true, true, true]);
});

test("a renamed parameter or lookup means the same, and texts stay as they are", () => {
  const sources = [
    "args.a == 'args.a' || args['a'] == order.args.a",
    `has(args.a) && args.a + "order 'args.a" == '''order.a args.a'''`,
    "has(args.a.b) == has(order.args.a)",
    "!('a' in args) || args.ab == order.order",
    "order.list.map(order, order.a) == order.list.map(args, args.a)",
    "cel.bind(order, order.list, order[0].a) + args . a // args.a",
  ];
  const order = { args: { a: "x" }, order: "y", list: [{ a: "z" }] };
  fc.assert(
    fc.property(fc.constantFrom(...sources), key, (source, name) => {
      fc.pre(name !== "" && name !== "ab");
      const before = evaluate(source, { args: { a: "x", ab: "y" }, order });
      const renamed = withLookupRenamed(withParametersRenamed(source, new Map([["a", name]])), "order", "sale");
      expect(evaluate(renamed, { args: { [name]: "x", ab: "y" }, sale: order })).toEqual(before);
      expect(renamed.includes("'args.a")).toBe(source.includes("'args.a"));
    }),
    RUNS,
  );
});

const TOOL = {
  name: "refund",
  url: "https://shop.example/orders/{id}",
  confirm_text: "Refund {{args.id}}?",
  parameters: [
    { name: "id" },
    { name: "fee", value: "size(args.id) + order.fee" },
    { name: "why", enum: ["late", "torn"] },
  ],
  lookups: {
    order: { tool: "get_order", arguments: { id: "args.id" } },
    parcels: { tool: "get_parcel", each: "order.parcels", arguments: { id: "item", limit: 5 } },
  },
  rules: [{ require: "args.id != 'args.id'", message: "No args.id" }],
  confirm_details: [{ label: "Refund", value: "args.id", currency: "order.currency" }],
  translations: {
    de: {
      id: "Nummer",
      "Refund {{args.id}}?": "{{args.id}} erstatten?",
      Refund: "Erstattung",
      late: "Spät",
      spare: "Übrig",
    },
  },
};

test("renaming a parameter, in its row or in the URL, carries expressions and translations", () => {
  for (const { draft } of [withRowName(TOOL, 0, "no"), withUrl(TOOL, "https://shop.example/orders/{no}")]) {
    expect(draft).toMatchObject({
      parameters: [{ name: "no" }, { value: "size(args.no) + order.fee" }, {}],
      lookups: { order: { arguments: { id: "args.no" } }, parcels: TOOL.lookups.parcels },
      rules: [{ require: "args.no != 'args.id'", message: "No args.id" }],
      confirm_details: [{ value: "args.no" }],
    });
    const { Refund, late, spare } = TOOL.translations.de;
    expect(draft.translations.de).toEqual({
      no: "Nummer",
      "Refund {{args.no}}?": "{{args.no}} erstatten?",
      Refund,
      late,
      spare,
    });
  }
  const withoutSlot = withUrl({ ...TOOL, confirm_text: undefined }, "https://shop.example/orders").draft;
  expect(withoutSlot.parameters[0]).toEqual({ name: "id", location: "path" });
});

test("a renamed lookup keeps its place, and its uses follow", () => {
  const renamed = withLookupName(TOOL, "order", "sale");
  expect(Object.keys(renamed.lookups)).toEqual(["sale", "parcels"]);
  expect([renamed.lookups.parcels.each, renamed.parameters[1].value, renamed.confirm_details[0].currency]).toEqual([
    "sale.parcels",
    "size(args.id) + sale.fee",
    "sale.currency",
  ]);
  expect(withLookupName(renamed, "sale", "order")).toEqual(TOOL);
});

test("a translation follows its text, goes with it, and is never given to another", () => {
  const after = (at, value) => withTranslationsCarried(TOOL, withValue(TOOL, at, value)).translations.de;
  const { late, ...withoutLate } = TOOL.translations.de;
  expect(after("parameters.2.enum", ["delayed", "torn"])).toEqual({ ...withoutLate, delayed: late });
  expect(after("parameters.2.enum", ["lost", "late", "torn"])).toEqual(TOOL.translations.de);
  expect(after("parameters.2.enum", ["torn"])).toEqual(withoutLate);
  expect(after("parameters.2", undefined)).toEqual(withoutLate);
  // The tool's own label is "Refund" too, and keeps its translation.
  expect(after("confirm_details.0.label", "Sum")).toEqual({ ...TOOL.translations.de, Sum: "Erstattung" });
});

test("a new lookup gets the arguments that fit, and the tool of a from comes first", () => {
  const read = (name, ...names) => ({ name, parameters: names.map((one) => ({ name: one, required: true })) });
  const tool = {
    name: "cancel",
    parameters: [{ name: "order_id" }, { name: "ref", from: { tool: "find_return" } }, { name: "sku", value: "1" }],
  };
  const tools = [
    read("get_stock", "sku"),
    read("get_order", "id"),
    read("find_return", "q"),
    { name: "pay", method: "POST" },
  ];
  expect(sourcesFor(tool, tools).map((source) => [nameFor(source, tool), lookupOf(source, tool).arguments])).toEqual([
    ["find_return", { q: "args.ref" }],
    ["order", { id: "args.order_id" }],
    ["stock", undefined],
  ]);
});
