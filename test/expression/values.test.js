import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { evaluate, resultOf } from "./evaluate.js";

const order = {
  total: "100.00",
  refunded: "20.10",
  count: 3,
  id: "9007199254740993",
  zip: "01067",
  status: "pending",
  note: null,
  placed: "2030-03-01 12:00:00",
  lines: [
    { id: 1, name: "Fern", price: 18.5, quantity: 2 },
    { id: 2, name: "Pot", price: "6.20", quantity: 1 },
  ],
  "odd key": { "x-y": 5 },
};
const scope = { order, args: { line: "2", id: 9007199254740993n, other: 9007199254740992n } };

test.each([
  ["7 / 2", 3.5],
  ["order.count * 2 + 0.5", 6.5],
  ["size(order.lines) / 4", 0.5],
  ["7.5 % 2", 1.5],
  ["0.3 % 0.1", 0],
  ["-order.refunded", -20.1],
  ["0.1 + 0.2 == 0.3", true],
  ["order.total - order.refunded", 79.9],
  ["order.total + order.refunded", 120.1],
  ["order.total > order.refunded", true],
  ["order.total == 100 && order.total == '100.0'", true],
  ["order.zip == '1067'", false],
  ["order.zip + '-' + order.count", "01067-3"],
  ["string(order.zip) + order.zip", "0106701067"],
  ["order.id == args.id && order.id != args.other", true],
  ["args.id", "9007199254740993"],
  ["args.line in order.lines.map(l, l.id)", true],
  ["order.lines.map(l, l.id) == [1, 2.0]", true],
  ["order.lines[0] == {'id': 1, 'name': 'Fern', 'price': 18.5, 'quantity': 2}", true],
  ["'status' in order && !('toString' in order)", true],
  ["order.lines[size(order.lines) - 1].name", "Pot"],
  ["order.lines[order.count - 3].name", "Fern"],
  ["order['odd key']['x-y']", 5],
  ["order.count > 2 ? 0 : 4.95", 0],
  ["[1] + ['a']", [1, "a"]],
  ["sum(order.lines.map(l, l.price * l.quantity))", 43.2],
  ["sum([])", 0],
  ["[min([3, '2.5', 4]), max([3, '10']), min(1, 2), max(1, 2)]", [2.5, 10, 1, 2]],
  ["max(['2030-03-02T10:00:00+01:00', '2030-03-02T09:30:00Z'])", "2030-03-02T09:30:00Z"],
  ["[round(1.005, 2), round(-2.5), round('2.675', 2), round(-0.001, 2)]", [1.01, -3, 2.68, 0]],
  ["[days_since(order.placed), hours_since('2030-04-01')]", [30, -12]],
  ["days_since(1901188800) == 0 && days_since(1901188800000) == 0", true],
  ["order.placed > now - duration('721h') && order.placed < now", true],
  ["order.placed + duration('720h') == now", true],
  ["now - timestamp(order.placed) <= duration('720h')", true],
  ["timestamp('2030-03-02')", "2030-03-02T00:00:00.000Z"],
  ["now.getHours('Europe/Berlin')", 14],
  ["has(order.note) && order.note == null && !has(order.gone)", true],
  ["has(order.lines[0].id) && !has(order.note.text)", true],
  ["order.lines.map(type, type.id) + order.lines.map(list, list.id)", [1, 2, 1, 2]],
  ["!has(order.gone) || order.gone > 3", true],
  ["order.lines.map(l, l.id).join(', ')", "1, 2"],
  ["order.lines.map(l, l.quantity > 1, l.name)", ["Fern"]],
  ["order.lines.exists_one(l, l.name.lowerAscii().startsWith('f'))", true],
  ["order.status.matches('^p.*g$') && order.status.substring(1, 3) == 'en'", true],
  ["cel.bind(left, order.total - order.refunded, left * 2)", 159.8],
  ["'it\\'s' + \"\\\"\" + r'\\d' // a comment", "it's\"\\d"],
  ["order.count in [true, 3] && !(order.status in [null, false, '']) && !(order.note in ['a'])", true],
  ["order['odd key'] in [null, '', []]", false],
  ["order.lines != null && !has([].x) && !('a' in [])", true],
  ["'09:30' < '17:00' && '2030-09' < '2030-10' && 'ant' < 'bee'", true],
  ["10 / 3 * 3 == 10 && 0.3 / 0.1 == 3", true],
  [
    "[floor(-2.5), ceil('2.01'), ceil(1.1 * 10), floor(1 / 3 * 3), int('19.00'), int(now)]",
    [-3, 3, 11, 1, 19, 1901188800],
  ],
  ["[[1, '2.5'].sum(), [1, 2].min(), [1, 2].max()]", [3.5, 1, 2]],
  ["('2030-04-04' - order.placed).getHours() / 24", 33.5],
  ["[order.placed.getDayOfWeek(), now.getHours('-03:30'), now.getMinutes('Asia/Kolkata')]", [5, 8, 30]],
  ["1e-12 < 0.000000000002", true],
])("%s", (source, expected) => {
  expect(evaluate(source, scope)).toEqual({ value: expected });
});

describe("what has no verdict is a problem, which names no value", () => {
  test.each([
    ["order.gone != 'shipped'", "There is no field gone."],
    ["order.note.text", "There is no field text."],
    ["order.status > 3", "cannot compare text with a number"],
    ["order.note <= 200", "cannot compare null with a number"],
    ["order.total < order.status", "cannot compare"],
    ["order.placed < order.status", "cannot compare"],
    ["order.status * 2", "A number is needed, but this is text."],
    ["order.zip + order.zip", "double(a) + double(b)"],
    ["order.id + 1", "too large"],
    ["order.count / 0", "divides by zero"],
    ["double('NaN') <= 1", "A number is needed"],
    ["int('') <= 1", "A number is needed"],
    ["'true' != true", "cannot compare text with true or false"],
    ["order.count != true", "cannot compare a number with true or false"],
    ["order.lines != 'Fern'", "cannot compare a list with text"],
    ["order['odd key'] != 5", "cannot compare a map with a number"],
    ["!('Fern' in order.lines)", "cannot compare text with a map"],
    ["!has(order.lines.refunded_at)", "this is a list"],
    ["!has(order.status.code)", "this is text"],
    ["'1.200,00' <= '200,00'", "written like 1200.50"],
    ["'03/04/2031' < '12/01/2030'", "written like 1200.50"],
    ["'10:00' < '9:00'", "cannot compare these texts"],
    ["min([])", "empty list"],
    ["sum(order.status)", "A list is needed"],
    ["round(1.5, 0.5)", "0 to 10 digits"],
    ["days_since(order.status)", "A time is needed"],
    ["days_since(order.note)", "A time is needed, but this is null."],
    ["days_since('2030-02-31')", "A time is needed"],
    ["order.lines.all(l, l.returnable)", "There is no field returnable."],
    ["order.status.all(l, true)", "A list is needed"],
    ["order.lines[5]", "The list has no element 5."],
    ["'pend' in order.status", "A list is needed"],
  ])("%s", (source, words) => {
    const { problem } = evaluate(source, scope);
    expect(problem).toContain(words);
    expect(problem).not.toMatch(/pending|100\.00|01067/);
  });
});

describe("amounts, as numbers or as text, add up as they do in cents", () => {
  const cents = fc.integer({ min: -1e9, max: 1e9 });
  const written = (amount, asText) => (asText ? (amount / 100).toFixed(2) : amount / 100);

  test("in sums, differences, products and comparisons", () => {
    fc.assert(
      fc.property(cents, cents, fc.nat(999), fc.boolean(), fc.boolean(), (one, other, count, aText, bText) => {
        const values = { a: written(one, aText), b: written(other, bText), count };
        expect(resultOf("[a + b, a - b, a * count, a <= b, a == b, a - b + b == a]", values)).toEqual([
          ...[one + other, one - other, one * count].map((amount) => amount / 100 + 0),
          one <= other,
          one === other,
          true,
        ]);
      }),
      { numRuns: 500 },
    );
  });

  test("in a long list", () => {
    fc.assert(
      fc.property(fc.array(cents, { maxLength: 60 }), (all) => {
        const total = all.reduce((sum, amount) => sum + amount, 0);
        expect(resultOf("sum(amounts)", { amounts: all.map((amount, index) => written(amount, index % 2)) })).toBe(
          total / 100,
        );
      }),
    );
  });

  test("when a share is rounded", () => {
    fc.assert(
      fc.property(fc.nat(1e8), fc.nat(100), (amount, percent) => {
        const expected = Math.floor((amount * percent + 50) / 100) / 100;
        expect(resultOf("round(a * percent / 100, 2)", { a: amount / 100, percent })).toBe(expected);
      }),
      { numRuns: 500 },
    );
  });
});

test("a prorated amount is rounded as on paper, however it is written", () => {
  const forms = [
    "a / days * left",
    "a * (left / days)",
    "a - a / days * (days - left)",
    "a * (1 - (days - left) / days)",
  ];
  const source = `[${forms.map((form) => `round(${form})`)}]`;
  fc.assert(
    fc.property(fc.nat(1e6), fc.constantFrom(28, 30, 366), fc.boolean(), fc.nat(28), (a, days, isHalf, some) => {
      const left = isHalf ? days / 2 : some;
      const exact = Math.floor((2 * a * left + days) / (2 * days));
      expect(resultOf(source, { a, days, left })).toEqual(forms.map(() => exact));
    }),
    { numRuns: 500 },
  );
});

test("the parts of a time do not depend on the server's time zone", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  onTestFinished(() => vi.unstubAllEnvs());
  // Berlin's clocks skip 02:30 on that day.
  const source = "[timestamp('2030-03-31T02:30').getHours('UTC'), timestamp('2030-07-01').getDayOfYear()]";
  expect(resultOf(source)).toEqual([2, 181]);
});

test("rewriting keeps the meaning of brackets and of the order of operators", () => {
  const { sum } = fc.letrec((tie) => ({
    sum: fc.oneof(
      { maxDepth: 4 },
      fc.nat(9).map(String),
      fc.tuple(tie("sum"), fc.constantFrom("+", "-", "*"), tie("sum")).map((parts) => parts.join(" ")),
      tie("sum").map((inner) => `(${inner})`),
      tie("sum").map((inner) => `-(${inner})`),
    ),
  }));
  fc.assert(
    fc.property(sum, sum, fc.constantFrom("<", "<=", "==", "!=", ">"), (left, right, operator) => {
      const source = `[${left}, !(${left} ${operator} ${right}) || false ? 1 : 2]`;
      expect(resultOf(source)).toEqual(new Function(`return ${source}`)().map((value) => value + 0));
    }),
  );
});
