import { describe, expect, test } from "vitest";
import { displayNameOf } from "../../src/assistant/index.js";
import { recordNames } from "../../src/assistant/wording/record-names.js";
import { getOrder, openRefunds } from "./refunds.js";
import { ada, balance, openShop, yes } from "./shop.js";

const reasons = ["wrong_size", "wrong_item", "damaged", "not_received"];
const returnItem = {
  name: "return_item",
  description: "Return an item of an order.",
  method: "POST",
  url: "API/orders/{order_id}/returns",
  parameters: [
    ...getOrder.parameters,
    { name: "line_id", type: "integer", location: "body" },
    { name: "reason", enum: reasons, location: "body", required: true },
  ],
  translations: {
    de: {
      "Return item": "Artikel zurückgeben",
      order_id: "Bestellnummer",
      reason: "Grund",
      wrong_size: "Falsche Größe",
      wrong_item: "Falscher Artikel",
      damaged: "Beschädigt",
      not_received: "Nicht erhalten",
    },
  },
};
const result = (tool, args, data) => ({
  role: "tool",
  content: JSON.stringify(data),
  call: { id: "1", tool, arguments: args },
});
const lines = (...names) => names.map((name, at) => ({ id: at + 1, name, quantity: 2 - at }));
const order = (order_id, ...names) => result("get_order", { order_id }, { id: order_id, lines: lines(...names) });

describe("an approval", () => {
  const call = { tool: "return_item", arguments: { order_id: "ORD-7733", line_id: 2, reason: "wrong_size" } };
  const text = "Return line 2 of ORD-7733, wrong size";

  test("shows an id with its name, and a member in words", async () => {
    const shop = await openShop({ tools: [getOrder, returnItem], script: [call] });
    const turn = await shop.reply({ text, history: [order("ORD-7733", "Fern", "Clay\npot")] });
    expect(turn.text).toContain("- Order id: ORD-7733\n- Line id: 2 (Clay pot)\n- Reason: wrong size\n");
  });

  test("takes no name from a result that an unverified visitor may not read", async () => {
    const history = [
      { ...order("ORD-7733", "Fern", "Clay pot"), call: { id: "1", tool: balance.name, arguments: {} } },
    ];
    history[0].content = JSON.stringify({ order: JSON.parse(history[0].content) });
    const shop = await openShop({ tools: [balance, returnItem], script: [call] });
    expect((await shop.reply({ text, history, context: { visitor: ada } })).text).toContain("Clay pot");
    expect((await shop.reply({ text, history })).text).toContain("- Line id: 2\n");
  });

  test("shows details as plain text, with the arguments that they do not cover", async () => {
    const shop = await openRefunds({
      order: { lines: lines("Fern", "[Pot](https://x.example)\n- Refund: 1") },
      tool: {
        parameters: returnItem.parameters,
        rules: [],
        confirm_details: [{ label: "Item", value: "order.lines.filter(l, l.id == args.line_id)[0].name" }],
      },
      script: [{ ...call, tool: "refund_order" }],
    });
    expect((await shop.ask({ text })).text).toBe(
      "Please confirm: Refund order\n- Order id: ORD-7733\n- Reason: wrong size\n- Item: [Pot]\\(https://x.example) - Refund: 1\n\nShall I go ahead?",
    );
  });

  const line = "order.lines.filter(l, l.id == args.line_id)[0]";
  test.each([
    ["a price", { value: `${line}.quantity * args.count`, format: "money", currency: "EUR" }, ["Line id", "Count"]],
    ["a figure", { value: `string(${line}.quantity)` }, ["Line id", "Count"]],
    ["a name", { value: `args.count > 1 ? ${line}.name : 'One'` }, ["Count"]],
    ["the argument itself", { value: "args.count" }, ["Line id"]],
  ])("hides only the arguments that a detail shows: %s", async (_, detail, listed) => {
    const shop = await openRefunds({
      order: { lines: lines("Fern", "Pot") },
      tool: {
        parameters: [...returnItem.parameters, { name: "count", type: "integer", location: "body" }],
        rules: [],
        confirm_details: [{ label: "Detail", ...detail }],
      },
      script: [{ tool: "refund_order", arguments: { ...call.arguments, count: 3 } }],
    });
    const turn = await shop.ask({ text: `${text}, 3 of them` });
    expect(turn.text.match(/Line id|Count/g)).toEqual(listed);
  });

  test("puts a flag, and a member in a detail, in the visitor's language", async () => {
    const tool = {
      ...returnItem,
      parameters: [...returnItem.parameters, { name: "pickup", type: "boolean", location: "body" }],
      confirm_details: [{ label: "reason", value: "args.reason" }],
    };
    const shop = await openShop({
      tools: [tool],
      script: [{ ...call, arguments: { ...call.arguments, pickup: true } }],
    });
    const turn = await shop.reply({ text, context: { language: "de" } });
    expect(turn.text).toContain("- Pickup: Ja\n- Grund: Falsche Größe\n");
  });
});

describe("the name beside an id", () => {
  const [a, b] = [order("A-1", "Fern", "Pot"), order("B-2", "Lamp", "Rug")];
  const items = [{ name: "Kettle", product_id: "9832717871", item_id: "4238115171" }];
  const retail = result("get_order_details", { order_id: "#W1" }, { order_id: "#W1", items });
  const customers = result("list_customers", {}, { data: [{ id: 2, name: "Ada" }] });

  test.each([
    ["of the order that the call names", [a, b], { order_id: "B-2", line_id: 2 }, "line_id", "Rug"],
    ["in a list", [a], { order_id: "A-1", line_ids: [1, 2] }, "line_ids.1", "Pot"],
    ["in an object", [a], { order_id: "A-1", lines: [{ id: 1, quantity: 2 }] }, "lines.0.id", "Fern"],
    ["in a filtered list", [result("list_rooms_for_guest", {}, lines("Attic"))], { room_id: 1 }, "room_id", "Attic"],
    ["in a wrapped list", [a, customers], { customer_id: "2" }, "customer_id", "Ada"],
    ["of a long id under another key", [retail], { order_id: "#W1", old_ids: ["4238115171"] }, "old_ids.0", "Kettle"],
    [
      "with the id's own prefix",
      [result("x", {}, { name: "Ada", plan_id: 3, plan_name: "Pro" })],
      { plan_id: 3 },
      "plan_id",
      "Pro",
    ],
  ])("is found %s", (_, history, args, path, name) => {
    expect(recordNames(history, { tool: "change", arguments: args })(path.split("."))).toBe(name);
  });

  test.each([
    ["two orders have that line", [a, b], { line_id: 2 }, "line_id"],
    ["only another order was looked up", [a], { order_id: "B-2", line_id: 2 }, "line_id"],
    ["the value is a quantity", [a], { order_id: "A-1", lines: [{ id: 1, quantity: 2 }] }, "lines.0.quantity"],
    ["the id is of another kind", [a, customers], { ticket_id: 2 }, "ticket_id"],
    ["the id only refers to another record", [retail], { product_id: "9832717871" }, "product_id"],
    [
      "an order's items have that number",
      [result("get_order", { order_id: 2 }, { items: lines("Fern", "Pot") })],
      { order_id: 2 },
      "order_id",
    ],
    [
      "the tool only searched by that kind",
      [result("find_clinic_by_doctor", {}, { id: 3, name: "North" })],
      { doctor_id: 3 },
      "doctor_id",
    ],
    ["the record was renamed", [a, order("A-1", "Fern", "Vase")], { order_id: "A-1", line_id: 2 }, "line_id"],
    ["the result was a failure", [{ ...a, code: "http_error" }], { order_id: "A-1", line_id: 2 }, "line_id"],
  ])("is left out when %s", (_, history, args, path) => {
    expect(recordNames(history, { tool: "change", arguments: args })(path.split("."))).toBeUndefined();
  });
});

describe("a tool's translations", () => {
  const context = { language: "de-AT" };
  async function askInGerman(answer, more) {
    const shop = await openShop({ tools: [{ ...returnItem, ...more }] });
    const question = await shop.reply({ text: "Return an item of ORD-7733", context });
    const say = (text, { history }) => shop.reply({ text, history, context });
    return { shop, question, say, asked: await say(answer, question) };
  }

  test("word the question, the approval and the outcome, and a yes may repeat them", async () => {
    const { shop, question, asked, say } = await askInGerman("Falsche Größe");
    expect(question.text).toContain(
      "Grund.\n\n1. Falsche Größe\n2. Falscher Artikel\n3. Beschädigt\n4. Nicht erhalten",
    );
    expect(asked.text).toBe(
      "Bitte bestätigen Sie: Artikel zurückgeben\n- Bestellnummer: ORD-7733\n- Grund: Falsche Größe\n\nSoll ich fortfahren?",
    );
    expect((await say("Ja, Artikel zurückgeben", asked)).text).toBe("Erledigt: Artikel zurückgeben.");
    expect(shop.events.find(({ type }) => type === "call_started").label).toBe("Artikel zurückgeben");
  });

  test.each(reasons)("of %s is understood by the engine, as the visitor's own words", async (reason) => {
    const { asked } = await askInGerman(returnItem.translations.de[reason]);
    expect(asked.confirmation.arguments.reason).toBe(reason);
    expect(asked.history.at(-1).approval.unsourced).toBeUndefined();
  });

  test("cover confirm_text", async () => {
    const confirm_text = "Return {{args.order_id}} as {{args.reason}}?";
    const de = { ...returnItem.translations.de, [confirm_text]: "{{args.order_id}} zurückgeben ({{args.reason}})?" };
    const { asked, shop } = await askInGerman("Beschädigt", { confirm_text, translations: { de } });
    expect(asked.text).toBe("ORD-7733 zurückgeben (Beschädigt)?");
    await shop.reply({ confirm: yes(asked), history: asked.history, context });
    expect(JSON.parse(shop.writes()[0].body)).toEqual({ reason: "damaged" });
  });

  test("name the tools to choose from, and the choice is understood", async () => {
    const lookup = (name, german) => ({
      ...getOrder,
      name,
      url: `API/${name}/{order_id}`,
      display_name: name,
      translations: { de: { [name]: german } },
    });
    const shop = await openShop({ tools: [lookup("alpha", "Lieferung"), lookup("beta", "Rechnung")] });
    const { text, history } = await shop.reply({ text: "Look up order ORD-7733", context });
    expect(text).toContain("1. Lieferung\n2. Rechnung");
    await shop.reply({ text: "Die Rechnung", history, context });
    expect(shop.urls()).toEqual(["/beta/ORD-7733"]);
  });

  test("leave a name as it is in any other language", () => {
    const tool = { displayName: "Return item", translations: returnItem.translations };
    expect(["de", "fr"].map((language) => displayNameOf(tool, language))).toEqual([
      "Artikel zurückgeben",
      "Return item",
    ]);
  });
});
