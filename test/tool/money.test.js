import { expect, test } from "vitest";
import { createToolbox } from "../../src/index.js";
import { moneyIssues } from "../../src/tool/money.js";
import { parseTool } from "../../src/tool/parse.js";

const base = { name: "do_it", description: "Does it for a customer.", method: "POST", url: "https://api.example/x" };
const amount = { name: "amount", type: "number" };
const lines = (price) => ({
  name: "lines",
  type: "array",
  items: { type: "object", properties: { sku: { type: "string" }, price: { type: "number", ...price } } },
});

function issuesOf(parameters, more) {
  const { tool, issues } = parseTool({ ...base, parameters, ...more });
  expect(issues ?? []).toEqual([]);
  return moneyIssues(tool);
}
const isFlagged = (row, more) => issuesOf([row], more).length > 0;
const names = (text) => text.trim().split(/\s+/);

test.each(
  names(`amount refundAmount amount_to_refund amount_due amountCents total_in_cents value_usd euros price_per_night
    unit_price maxprice voucher_value gutscheinwert tip donation store_credit refund total late_fee Betrag erstattungsbetrag Gutscheinbetrag gebühr
    importe monto_reembolso precio montant montant_du_remboursement prix valor_reembolso preço importo bedrag kwota
    сума_повернення сумма ціна राशि 退款金额 金額 금액`),
)("%s is money, as a number and as text", (name) => {
  expect([isFlagged({ name, type: "number" }), isFlagged({ name })]).toEqual([true, true]);
});

test.each(
  names(`quantity page_size limit guests rating weight total_items total_weight amount_of_guests discount_percent
    credit_days price_id amount_type tax_year payment_method refund_id credit_card_number value anzahl cantidad`),
)("%s is not money, as a number or as text", (name) => {
  expect([isFlagged({ name, type: "number" }), isFlagged({ name })]).toEqual([false, false]);
});

test.each(
  names(
    "refund_reason cost_center price_list credit_card charge payment discount tipo_precio amount_currency gift_card_code",
  ),
)("%s is not money as text", (name) => expect(isFlagged({ name })).toBe(false));

test.each([
  [true, { name: "n", type: "integer", description: "In cents." }],
  [true, { name: "n", description: "The sum to pay back" }],
  [true, { name: "n", type: "number", description: "What to put on the card, from $5." }],
  [true, { name: "n", description: "How much to refund." }],
  [true, { name: "n", description: "Betrag der Gutschrift" }],
  [true, { name: "n", type: "integer", description: "The number of cents to pay." }],
  [true, { name: "amount", type: "number", description: "Amount in currency units" }],
  [true, { name: "price_unit", type: "number" }],
  [true, { name: "amount", type: "object" }],
  [true, { name: "amounts", type: "array" }],
  [true, { name: "price", type: "object", properties: { value: { type: "string" } } }],
  [true, { name: "a", type: "object", properties: { value: { type: "number" }, currency: { type: "string" } } }],
  [false, { name: "amount", type: "integer", description: "Number of bags." }],
  [false, { name: "amount", type: "number", description: "Flour, in grams." }],
  [false, { name: "quantity", type: "integer", description: "Tickets, at $20 each." }],
  [false, { name: "price", description: "The ID of the price object." }],
  [false, { name: "recipient", description: "Who is to get the money." }],
  [false, { name: "note", description: "Amount and reason, in the visitor's words." }],
  [false, { name: "size", type: "object", properties: { value: { type: "number" } } }],
])("money is %s of %j", (expected, row) => expect(isFlagged(row)).toBe(expected));

test("a vague name takes its meaning from the tool, and an amount in the path is one", () => {
  expect(isFlagged({ name: "value", type: "number" }, { name: "issue_refund" })).toBe(true);
  const inRefund = (row) => isFlagged(row, { name: "issue_refund" });
  expect([{ name: "n", type: "number" }, { name: "quantity", type: "number" }, { name: "n" }].map(inRefund)).toEqual([
    true,
    false,
    false,
  ]);
  expect(isFlagged(amount, { url: `${base.url}/{amount}` })).toBe(true);
});

test.each([
  ["a maximum", { ...amount, maximum: 50 }],
  ["an enum", { name: "amount", enum: ["10", "25"] }],
  ["a value", { ...amount, value: 5 }],
  ["the owner's word", { ...amount, no_limit: true }],
  ["a rule", amount, { rules: [{ require: "args.amount <= 50", otherwise: "team" }] }],
  ["a maximum inside", lines({ maximum: 50 })],
  ["a rule on what is inside", lines(), { rules: [{ require: "sum(args.lines.map(l, l.price)) <= 50" }] }],
  ["being a read", amount, { effect: "read" }],
])("%s is enough", (_, row, more) => expect(isFlagged(row, more)).toBe(false));

test.each([
  ["a minimum", { ...amount, minimum: 1 }],
  ["a default", { ...amount, default: 5 }],
  ["a maximum on text", { name: "amount", maximum: 50 }],
  ["a maximum on the list", { name: "amounts", type: "array", items: { type: "number" }, maximum: 50 }],
  ["a rule on something else", lines(), { rules: [{ require: "args.lines.all(l, l.sku != '')" }] }],
  ["a detail", amount, { confirm_details: [{ label: "Refund", value: "args.amount" }] }],
])("%s is no bound", (_, row, more) => expect(isFlagged(row, more)).toBe(true));

const amounts = { name: "amounts", type: "array", items: { type: "number" } };
const isFlaggedWith = (require) =>
  isFlagged(require.includes("lines") ? lines() : require.includes("amounts") ? amounts : amount, {
    rules: [{ require }],
  });

test.each([
  "args.amount > 0",
  "0 < args['amount']",
  "(double(args.amount)) >= 5",
  "!(args.amount <= 0)",
  "args.amount != 0",
  "!has(args.amount) || args.amount == null || args.amount > 0",
  "has(args.amount) && !(args.amount in [null, '', [], {}])",
  "visitor.verified ? args.amount > 0 : args.amount > 5",
  "args.lines.all(l, l.price > 0)",
  "!args.amounts.exists(one, one < 1)",
])("the rule %s sets no upper limit", (require) => expect(isFlaggedWith(require)).toBe(true));

test.each([
  "args.amount > 0 && args.amount <= 50",
  "50 >= args.amount",
  "!(args.amount > 50)",
  "50 - args.amount >= 0",
  "args.amount > 50 ? visitor.verified : true",
  "!has(args.amount) || args.amount < 50",
  "args.amount == 50",
  "args.amount in [10, 25]",
  "args.amount > 0 && string(args.amount).matches('^[0-9]{2}$')",
  "!args.lines.exists(l, l.price > 50)",
  "args.amounts.all(one, one <= 50)",
  "args.amounts.filter(one, one > 50).size() == 0",
  "args.amounts.all(one, one > 0) && sum(args.amounts) <= 50",
])("the rule %s is a bound", (require) => expect(isFlaggedWith(require)).toBe(false));

test("the issue is at the parameter, and names the amount inside it", () => {
  expect(issuesOf([{ name: "id" }, lines()])).toEqual([
    { path: "parameters.1", message: expect.stringMatching(/in lines\.price\..*no_limit: true to lines\./) },
  ]);
  const either = { anyOf: [{ type: "number", maximum: 5 }, { type: "string" }] };
  expect(issuesOf({ properties: { amount: either } })).toEqual([
    { path: "parameters.properties.amount", message: expect.stringContaining("type: number and a maximum") },
  ]);
});

test("a toolbox takes a tool with no bound", async () => {
  const toolbox = createToolbox({ tools: [{ ...base, parameters: [amount] }] });
  expect(toolbox.prepare("do_it", { amount: 900 }).ok).toBe(true);
  await toolbox.close();
});
