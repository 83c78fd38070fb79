import { describe, expect, test } from "vitest";
import { audienceOf, needsStatedAudience } from "../../src/tool/audience.js";
import { parseTools } from "../../src/tool/parse-set.js";
import { indexByName } from "../../src/tool/tool.js";

const base = { description: "A tool.", url: "https://api.shop.example/orders/{id}", parameters: [{ name: "id" }] };
const owner = { path: "email", equals: "{{visitor.email}}" };
const order = { tool: "get_order", arguments: { id: "args.id" } };
const amount = { name: "amount", type: "number", location: "body" };

const parse = (write, read, ...others) =>
  parseTools(
    [
      { ...base, name: "refund", method: "POST", parameters: [{ name: "id" }, amount], lookups: { order }, ...write },
      { ...base, name: "get_order", ...read },
      ...others.map((other) => ({ ...base, ...other })),
    ],
    {},
  );

function issuesOf(...definitions) {
  try {
    parse(...definitions);
    return [];
  } catch (error) {
    return error.issues.map(({ path, message }) => `${path.replace("tools.0.", "")}: ${message}`);
  }
}

describe("a mistake in an expression is refused with its path and position", () => {
  test.each([
    ["order.status ==", "16: It ends too early."],
    ["true and true", '6: "and" does not fit here. Use ==, !=, &&'],
    ["true && (order.id == 'a' || 'b')", "10: Each side of || must be true or false."],
    ["matches(order.id, 'a')", "1: Write x.matches(…)"],
    ["math.ceil(order.total) > 1", "5: Write ceil(x)"],
    ["order.at + duration('30d') > now", "21: A duration is in hours"],
    ["now < timestamp('24/12/2031')", "17: A time is needed"],
    ["now.getHours('Berlin') < 9", "14: A time zone is written like"],
    ...["\\Aa", "a\\z", "[[:digit:]]", "\\pL", "(?P<a>b)"].map((pattern) => [
      `!order.id.matches(r'${pattern}')`,
      "19: matches() takes a JavaScript",
    ]),
    [`${"order.paid || ".repeat(100)}size(1, 2)`, "1401: size() does not take these values."],
    ["order.status = 'x'", "14: "],
    ["true && ordr.status == 'x'", '9: There is nothing named ordr. Did you mean "order"?'],
    ["order.status == pending", "17: There is nothing named pending. Use one of"],
    ["amount < 5", "1: Write args.amount."],
    ["1 < args.amuont", '5: There is no parameter amuont. Did you mean "amount"?'],
    ["has(args['nope'].x)", "5: There is no parameter nope."],
    ["order.zip == 01067", "14: Text and dates go in single quotes: '01067'."],
    ["order.day < 2031-12-24", "13: Text and dates go in single quotes: '2031-12-24'."],
    ["has(order)", "1: has() takes one field"],
    ["visitor.name == 'Ada'", "1: A visitor has only these proven fields"],
    ["item.id == 1", "1: item is known only"],
    ["order.lines.all(l, true) && l.id == 1", "29: There is nothing named l."],
    ["1 < day_since(order.at)", '5: There is no function day_since here. Did you mean "days_since"?'],
    ["order.lines.every(l, true)", "12: There is no function every"],
    ["1 < round(1, 2, 3)", "5: round() does not take these values."],
    ["true && order.lines.all(l)", "20: all() takes a name and an expression"],
    ["order.id.matches(args.id)", "18: matches() takes a JavaScript regular expression in quotes."],
    ["order.id.matches('(')", "18: matches() takes"],
    ["args.amount + 1", "1: A rule must be true or false"],
    ["'yes'", "1: A rule must be true or false"],
    [`${"1 + ".repeat(600)}1 > 0`, "2001: An expression has at most 2000 characters"],
    [`${"(".repeat(900)}true${")".repeat(900)}`, ""],
  ])("%s", (require, words) => {
    expect(issuesOf({ rules: [{ require }] })).toEqual([
      expect.stringContaining(`rules.0.require: At character ${words}`),
    ]);
  });

  test("a long but plain expression is no mistake", () => {
    const require = Array.from({ length: 90 }, (_, index) => `order.code == ${index}`).join(" || ");
    expect(issuesOf({ rules: [{ require }, { require: `${"1 + ".repeat(100)}1 > 0` }] })).toEqual([]);
  });
});

describe("other mistakes", () => {
  const computed = { ...amount, value: "order.total" };
  const withParameters = (...rows) => ({ parameters: [{ name: "id" }, ...rows] });
  test.each([
    [
      { lookups: { order: { ...order, tool: "get_ordr" } } },
      'lookups.order.tool: There is no tool named get_ordr. Did you mean "get_order"?',
    ],
    [{ lookups: { order: { ...order, tool: "refund" } } }, "lookups.order.tool: refund → refund is a cycle"],
    [{ lookups: { order: { tool: "get_order" } } }, "lookups.order.arguments: get_order needs id."],
    [
      { lookups: { order: { ...order, arguments: { ids: 1 } } } },
      "lookups.order.arguments.ids: get_order has no parameter ids.",
    ],
    [{ lookups: { args: order } }, 'lookups.args: An expression cannot use the name "args"'],
    [{ lookups: { "my order": order } }, "lookups.my order: An expression cannot use"],
    [
      { lookups: { a: { ...order, arguments: { id: "b.id" } }, b: order } },
      "lookups.a.arguments.id: At character 1: A lookup can use only those above it.",
    ],
    [
      { ...withParameters(computed), lookups: { order: { ...order, arguments: { id: "args.amount" } } } },
      "args.amount is filled in later",
    ],
    [
      withParameters({ ...amount, value: "args.amount" }),
      "parameters.1.value: At character 1: args.amount is filled in later",
    ],
    [withParameters({ ...computed, default: 1 }), "parameters.1: A parameter with a value has no from or default"],
    [
      withParameters({ name: "line", type: "object", properties: { price: { value: "1" } } }),
      "parameters.1: Only a whole parameter",
    ],
    [
      { ...withParameters(computed), confirm_text: "Refund {{args.amount}}?" },
      "confirm_text: amount is worked out by code",
    ],
    [
      { rules: [{ require: "true", message: "Over {{order.total}}" }] },
      "rules.0.message: A message is shown as it is written.",
    ],
    [
      { rules: [{ require: "true", otherwise: "teams" }] },
      'rules.0.otherwise: Use one of: refuse, team. Did you mean "team"?',
    ],
    [
      { confirm_details: [{ label: "Sum", value: "1", currency: "eur" }] },
      "confirm_details.0.currency: At character 1",
    ],
    [
      { translations: { de: { Refund: "{{secret.KEY}}" } } },
      "translations.de.Refund: {{secret.KEY}} cannot be used here.",
    ],
    [{ translations: { German: { Refund: "Erstatten" } } }, "translations.German: "],
  ])("%j", (fields, words) => {
    expect(issuesOf(fields)).toEqual([expect.stringContaining(words)]);
  });

  test("a lookup of a write", () => {
    expect(issuesOf({}, { method: "DELETE" })).toEqual([
      expect.stringContaining("lookups.order.tool: get_order is a write."),
    ]);
  });

  test("a chain of four tools, by lookups and from alike", () => {
    const second = { name: "second", parameters: [{ name: "id", from: { tool: "third", path: "id" } }] };
    const issues = issuesOf({}, { owner, lookups: { next: { ...order, tool: "second" } } }, second, {
      name: "third",
      owner,
    });
    expect(issues).toEqual([expect.stringContaining("refund → get_order → second → third is too long")]);
  });

  test("a field that the lookup's tool does not keep", () => {
    const read = { response_fields: ["status", "lines.price", "billing"] };
    const check = (require) => issuesOf({ rules: [{ require }] }, read);
    expect(check("order.status == order.billing.zip && order.lines.all(l, l.price > order.lines[0].price)")).toEqual(
      [],
    );
    for (const require of ["!has(order.refunded_at)", "order.lines.filter(l, true).all(k, !has(k.gift))"])
      expect(check(require)).toEqual([
        expect.stringMatching(/^rules.0.require: At character \d+: get_order does not keep/),
      ]);
  });
});

describe("who may use a tool with lookups", () => {
  const audience = (...definitions) => {
    const tools = parse(...definitions);
    return audienceOf(tools[0], indexByName(tools));
  };

  test("a lookup with an owner rule ties the parameter that it takes", () => {
    expect(audience({}, { owner })).toBe("own");
    expect(audience({}, {})).toBe("anyone");
    const each = { tool: "get_order", each: "args.ids", arguments: { id: "item" } };
    const ids = { name: "ids", type: "array", required: true };
    expect(audience({ url: "https://api.shop.example/r", parameters: [ids], lookups: { each } }, { owner })).toBe(
      "own",
    );
    const tools = parse({ auth: { type: "bearer", token: "{{secret.KEY}}" } }, { owner });
    expect(needsStatedAudience(tools[0], indexByName(tools))).toBe(false);
  });

  test.each([
    ["that has no owner rule", order, { verified_only: true, forward_identity: true, identity_secret: "{{secret.K}}" }],
    ["that takes a fixed value", { ...order, arguments: { id: "'ORD-1'" } }, { owner }],
    ["that takes a changed value", { ...order, arguments: { id: "args.id.substring(0, 4)" } }, { owner }],
    ["that takes another parameter", { ...order, arguments: { id: "args.amount" } }, { owner }],
  ])("a lookup %s passes on verified_only, and ties nothing", (_, lookup, read) => {
    expect(issuesOf({ lookups: { lookup } }, read)).toEqual([expect.stringContaining("somebody else's id")]);
    expect(audience({ lookups: { lookup }, owner: "anyone" }, read)).toBe("verified");
  });
});
