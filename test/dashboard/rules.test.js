import { expect } from "vitest";
import { browserTest } from "../support/browser.js";
import { addShop, CUSTOMER, RETURN_RULES, refundTool } from "../support/shop.js";
import { button, errorAt, expectPresentable, joinAs, startDashboard } from "./dashboard.js";
import { answer, field, fillIn, openSection, save, testPane } from "./tool-form.js";

const group = (page, name) => page.getByRole("group", { name, exact: true });
const dialog = (page) => page.getByRole("dialog");
const pick = (page, value) => dialog(page).getByRole("button", { name: value }).first().click();
const verdicts = (within) => within.getByRole("list", { name: "Rules" }).locator(".badge").allInnerTexts();

/** The form of `refund_order`, saved with these fields. */
async function openRefund(more) {
  const { server, page } = await startDashboard();
  const shop = await addShop(server);
  const { status, text } = await server.request("POST", "/tools", refundTool(shop.origin, more));
  expect(status, text).toBe(201);
  await page.goto("/tools/refund_order");
  const stored = async () => (await server.request("GET", "/tools/refund_order")).body;
  return { server, page, shop, stored };
}

async function loadSample(page) {
  await fillIn(dialog(page), { order_id: "1001", amount: "50", "Visitor's email": CUSTOMER.email });
  await button(page, "Load a sample").click();
}

async function dryRun(page, values, title) {
  await fillIn(testPane(page), values);
  await button(page, "Dry run").click();
  await testPane(page).getByText(title).waitFor();
  return verdicts(testPane(page));
}

browserTest("returns within 30 days, and over 200 a person decides: built by clicking, as the docs say", async () => {
  const { server, page } = await startDashboard();
  const shop = await addShop(server);
  await page.goto("/tools/new-tool/form");
  await field(page, "Method").selectOption("POST");
  await fillIn(page, {
    Name: "refund_order",
    "When should the assistant use it?": "Refund some or all of an order that the customer sends back.",
    URL: `${shop.origin}/orders/{order_id}/refund`,
  });
  await button(page, "Add a parameter").click();
  await field(group(page, "Parameter 2"), "Name").fill("amount");
  await field(group(page, "Parameter amount"), "Type").selectOption("number");
  await answer(page, "own").check();
  expect(await page.getByText("Another tool checks that").allInnerTexts()).toEqual([
    "Another tool checks that order_id is theirs",
  ]);

  await openSection(page, "Your policy");
  await button(page, "Add a lookup").click();
  await page.getByRole("menuitem", { name: "get_order" }).click();
  expect(await field(group(page, "Lookup order"), "order_id").inputValue()).toBe("args.order_id");
  await page.getByText("under Rules checks that").waitFor();

  await button(page, "Add a rule").click();
  await fillIn(dialog(page), { order_id: "1001", amount: "50" });
  await button(page, "Load a sample").click();
  await dialog(page).getByText("This test ran as you").waitFor();
  await expectPresentable(page, "rules-sample");
  await loadSample(page);
  await button(dialog(page), "status delivered").waitFor();
  await expectPresentable(page, "rules-picker");
  await pick(page, /^delivered/);
  await field(group(page, "Rule 1"), "Tell the visitor why").fill("Returns close 30 days after delivery.");

  await button(page, "Add a rule").click();
  await pick(page, /^amount/);
  await button(page, "Create tool").click();
  expect(await errorAt(field(group(page, "Rule 2"), "Value"))).toBe("Fill in the value.");
  expect(await dryRun(page, {}, "Failed while checking the rules")).toEqual(["Passed", "Not decided"]);
  await field(group(page, "Rule 2"), "Value").pressSequentially("200");
  await field(group(page, "Rule 2"), "A person decides").check();
  const outdated = testPane(page).getByText("The rules have changed since this test");
  await outdated.waitFor();

  expect(await dryRun(page, {}, "This would be allowed")).toEqual(["Passed", "Passed"]);
  expect(await outdated.count()).toBe(0);
  expect(await dryRun(page, { order_id: "1002" }, "A rule refuses this")).toEqual(["Refused", "Passed"]);
  expect(await dryRun(page, { order_id: "1001", amount: "250" }, "A person would decide")).toEqual([
    "Passed",
    "A person decides",
  ]);
  await testPane(page).getByText("args.amount = 250").waitFor();
  await field(testPane(page), "amount").fill("20");
  await page.keyboard.press("Enter");
  await page.getByText("This would be allowed").waitFor();
  await save(page, "Create tool");
  await expectPresentable(page, "rules");
  expect(await outdated.count()).toBe(0);

  const { lookups, rules, access } = (await server.request("GET", "/tools/refund_order")).body;
  expect({ lookups, rules, access }).toEqual({
    lookups: RETURN_RULES.lookups,
    rules: [
      {
        ...RETURN_RULES.rules[0],
        require: "hours_since(order.delivered) >= -14 && floor(days_since(order.delivered)) <= 30",
      },
      RETURN_RULES.rules[1],
    ],
    access: "own",
  });
  expect(shop.writes()).toEqual([]);
});

browserTest("lists, other values, a lookup for each item, details and a computed value are clicked", async () => {
  const { server, page, shop, stored } = await openRefund(RETURN_RULES);
  await server.request("POST", "/tools", {
    name: "get_parcel",
    description: "Look up where a parcel is.",
    url: `${shop.origin}/parcels/{id}`,
    parameters: [{ name: "id" }],
  });
  await page.reload();
  await button(page, "Add a lookup").click();
  await page.getByRole("menuitem", { name: "get_parcel" }).click();
  await button(page, "Pick: id").click();
  await loadSample(page);
  await pick(page, "0 P1");

  await button(page, "Add a rule").click();
  await button(page, "Load a sample").click();
  await button(field(dialog(page), "parcel"), "status delivered")
    .first()
    .click();
  await field(group(page, "Rule 3"), "Comparison").selectOption("oneOf");
  await field(page, "Values, one per line").fill("delivered\n it's here \n");
  await field(page, "Which items of parcel").selectOption("exists");
  await button(page, "Add a rule").click();
  await pick(page, /^amount/);
  await button(group(page, "Rule 4"), "Pick").click();
  await pick(page, /^total/);
  await button(page, "Add a rule").click();
  await pick(page, /^refunded-at/);
  await button(page, "Move rule 5 up").click();

  await button(page, "Add a detail").click();
  await pick(page, "name Olive tree");
  await field(group(page, "Detail 2"), "Label").fill("Items");
  await button(page, "Add a detail").click();
  await pick(page, /^total/);
  await field(group(page, "Detail 3"), "Format").selectOption("money");

  const amount = group(page, "Parameter amount");
  await amount.getByText("Options").click();
  await button(amount, "Pick: Worked out by code").click();
  await pick(page, "price 320");
  expect(await field(testPane(page), "amount").count()).toBe(0);
  await button(page, "Preview").click();
  const preview = page.getByRole("figure", { name: "As in the last test" });
  await preview.getByText("Olive tree, Clay pot").waitFor();
  expect(await preview.locator("dd").allInnerTexts()).toEqual(["€349.00", "Olive tree, Clay pot", "€349.00"]);
  expect(await verdicts(testPane(page))).toEqual(["Passed", "A person decides", "Passed", "Passed", "Passed"]);
  await expectPresentable(page, "rules-many");

  await field(group(page, "Lookup order"), "Call it").fill("sale");
  await page.keyboard.press("Enter");
  await save(page);
  const tool = await stored();
  expect(Object.entries(tool.lookups)).toEqual([
    ["sale", RETURN_RULES.lookups.order],
    ["parcel", { tool: "get_parcel", each: "sale.parcel_ids", arguments: { id: "item" } }],
  ]);
  expect(tool.rules.slice(2).map(({ require }) => require)).toEqual([
    "parcel.exists(item, item.status in ['delivered', 'it\\'s here'])",
    "!('refunded-at' in sale) || sale['refunded-at'] in [null, '', [], {}]",
    "args.amount <= sale.total",
  ]);
  expect(tool.parameters[1].value).toBe("sum(sale.lines.map(item, item.price))");
  expect(shop.writes()).toEqual([]);
});

const FROM_A_FILE = {
  ...RETURN_RULES,
  display_name: "Return",
  rules: [
    { require: 'order.status=="delivered"', message: "Not here yet.", otherwise: "refuse" },
    { require: "args.amount <=\n  order.total - 0.5 // the fee" },
  ],
  confirm_details: [...RETURN_RULES.confirm_details, { label: "Days", value: 5 }],
  translations: { de: { Return: "Rückgabe", "Not here yet.": "Noch nicht da.", Refund: "Erstattung", spare: "Übrig" } },
};

browserTest("a tool from a file loses nothing, and a rule goes to its expression and back", async () => {
  const { server, page, stored } = await openRefund(FROM_A_FILE);
  const before = await stored();
  const [first, second] = [group(page, "Rule 1"), group(page, "Rule 2")];
  await second.getByText("This can only be edited as an expression.").waitFor();
  await button(first, "Edit as an expression").click();
  expect(await field(first, "Allowed only if").inputValue()).toBe('order.status=="delivered"');
  await button(first, "Edit by clicking").click();
  await page.getByText("All changes saved").waitFor();
  await field(page, "When should the assistant use it?").fill("Refund an order that the customer sends back.");
  await save(page);
  const { description, revision, updated_at, updated_by, editor_hosts } = await stored();
  expect(await stored()).toEqual({ ...before, description, revision, updated_at, updated_by, editor_hosts });

  await field(second, "Allowed only if").fill("args.amount <= ordr.total + 1");
  await button(page, "Save").click();
  expect(await errorAt(field(second, "Allowed only if"))).toMatch(/^At character 16: There is nothing named ordr/);
  expect(await second.locator("mark").innerText()).toBe("o");
  await expectPresentable(page, "rules-mistake");
  await field(second, "Allowed only if").fill("args.amount < order.total");
  await button(second, "Edit by clicking").click();
  expect(await field(second, "Comparison").inputValue()).toBe("below");
  await save(page);

  const viewer = await joinAs(server, "viewer");
  await viewer.goto("/tools/refund_order");
  expect(await button(viewer, "Add a rule").isDisabled()).toBe(true);
});

browserTest("translations are edited in a table, and follow their texts and names", async () => {
  const { page, stored } = await openRefund(FROM_A_FILE);
  await field(page, "amount Parameter").fill("Betrag");
  // On its way, the label is empty, and then the same as a detail's.
  const label = field(page, "Label").first();
  await label.fill("");
  await label.pressSequentially("Refund an order");
  const message = field(group(page, "Rule 1"), "Tell the visitor why");
  await message.press("End");
  await message.pressSequentially(" Sorry.");
  await field(group(page, "Parameter amount"), "Name").press("End");
  await page.keyboard.type("_eur");
  expect(await field(page, "Refund an order Label").inputValue()).toBe("Rückgabe");
  await save(page);
  const { translations, rules, confirm_details } = await stored();
  expect(translations).toEqual({
    de: {
      "Refund an order": "Rückgabe",
      "Not here yet. Sorry.": "Noch nicht da.",
      Refund: "Erstattung",
      spare: "Übrig",
      amount_eur: "Betrag",
    },
  });
  expect([rules[1].require.split(" ")[0], confirm_details[0].value]).toEqual(["args.amount_eur", "args.amount_eur"]);
});

browserTest("an amount with no limit is asked about in its row, and each answer saves", async () => {
  const { page, stored } = await openRefund(RETURN_RULES);
  const amount = group(page, "Parameter amount");
  await button(page, "Remove rule 2").click();
  await button(page, "Save").click();
  await amount.getByText("This looks like money.").waitFor();
  await expectPresentable(page, "amount-limit");
  await field(amount, "A person decides above").pressSequentially("150.5");
  await save(page);
  expect((await stored()).rules[1]).toEqual({ require: "args.amount <= 150.5", otherwise: "team" });

  await field(amount, "A person decides above").fill("");
  await field(amount, "Never more than").fill("500");
  await save(page);
  expect(await stored()).toMatchObject({ rules: [{}], parameters: [{}, { maximum: 500 }] });
  await field(amount, "Never more than").fill("");
  await field(amount, "Any amount is fine, or this is not money").check();
  await save(page);
  expect((await stored()).parameters[1].no_limit).toBe(true);

  await page.goto("/tools/refund_order/history");
  await page.getByRole("button", { name: /Revision 3/ }).click();
  await page.locator("del", { hasText: "150.5" }).waitFor();
  expect(await page.locator(".change", { hasText: "days_since" }).count()).toBe(0);
});

browserTest("the review of an import asks for an amount's limit", async () => {
  const { server, page } = await startDashboard();
  const schema = { type: "object", properties: { amount: { type: "string" } } };
  const post = { operationId: "sendRefund", requestBody: { content: { "application/json": { schema } } } };
  await page.goto("/tools/new-tool/openapi");
  await fillIn(page, {
    "Or paste the document": JSON.stringify({ openapi: "3.0.0", paths: { "/refunds": { post } } }),
    "Base URL": "http://127.0.0.1:1",
  });
  await button(page, "Continue").click();
  await page.getByRole("checkbox").last().check();
  await page.getByRole("button", { name: /^(Review|Continue)/ }).click();
  await field(page, "Never more than").fill("100");
  await expectPresentable(page, "review-amount");
  await button(page, "Add 1 tool").click();
  await page.getByText("Added 1 tool").waitFor();
  expect((await server.request("GET", "/tools/send_refund")).body.rules).toEqual([{ require: "args.amount <= 100" }]);
});

browserTest("the Playground's trace shows each rule with its values and verdict", async () => {
  const parameters = [
    { name: "order_id" },
    { name: "amount", type: "number", location: "body", value: "order.lines[1].price" },
  ];
  const { page, shop } = await openRefund({ ...RETURN_RULES, parameters, examples: ["Refund my order"] });
  await page.goto("/playground");
  await page.getByRole("button", { name: "Chat as" }).click();
  await field(page, "Verified").check();
  await page.getByLabel("Email").fill(CUSTOMER.email);
  await button(page, "Use this visitor").click();
  const trace = page.getByRole("region", { name: "Trace" });
  async function say(text, title) {
    await page.getByLabel("Write as the visitor").fill(text);
    await page.keyboard.press("Enter");
    await trace.getByText(title).waitFor();
    return verdicts(trace);
  }

  expect(await say("Refund my order 1002", "A rule refused refund_order")).toEqual(["Refused", "Passed"]);
  await trace.getByText(/^days_since\(order.delivered\) = 4[56]/).waitFor();
  await trace.getByText("Rule not met: order › delivered is not older than 30 days").waitFor();
  expect(await trace.getByText("waits for approval").count()).toBe(0);
  await expectPresentable(page, "rules-trace");
  expect(await say("Refund my order 1001", "refund_order waits for approval")).toEqual(["Passed", "Passed"]);
  await trace.getByText("args.amount = 29").waitFor();
  expect(shop.writes()).toEqual([]);
});
