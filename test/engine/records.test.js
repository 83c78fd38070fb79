import fc from "fast-check";
import { describe, expect, test } from "vitest";
import "../support/seed.js";
import { bo, openStore, tools } from "./store.js";

const BOTH = ["ORD-2001 · Wool Socks, Desk Lamp", "ORD-2003 · Xbox One"];

describe("a visitor's own record", () => {
  test("is offered as a choice, with no card for the listing", async () => {
    const { say, events } = await openStore();
    expect(await say("Where is my order?")).toMatchObject({
      labels: BOTH,
      asked: { tool: "get_order", missing: ["order_id"] },
    });
    expect(events.filter(({ type }) => type === "card")).toEqual([]);
  });

  test.each([BOTH[1], "2", "the second one", "the xbox", "ORD-2003"])("is picked by %j", async (answer) => {
    const { say } = await openStore();
    expect((await say("Where is my order?", answer)).card).toEqual({ title: "ORD-2003", subtitle: "Packed" });
  });

  test("is not picked by a number that was not shown", async () => {
    const { say } = await openStore();
    expect((await say({ text: "Where is my order?", drawsChoices: true }, "2")).card).toBeUndefined();
  });

  test("is used at once if it is the only one", async () => {
    const { say } = await openStore({ visitor: bo });
    expect((await say("Where is my order?")).card.title).toBe("ORD-2002");
  });

  test.each([
    ["Where is my latest order?", "ORD-2003"],
    ["What is the status of my socks order?", "ORD-2001"],
    ["What is the status of my order from January?", "ORD-2001"],
  ])("is told from the others in %j", async (text, id) => {
    const { say } = await openStore();
    expect((await say(text)).card.title).toBe(id);
  });

  test("is the page's for 'this order', and the one just discussed for 'it'", async () => {
    const { say } = await openStore({ screens: [{ name: "order", routes: ["/orders/:id"] }] });
    const on = (id, text) => ({ text, context: { url: `https://shop.example/orders/${id}` } });
    await say(on("ORD-2001", "What is the status of this order?"));
    expect((await say(on("ORD-2003", "What is the status of this order?"))).card.title).toBe("ORD-2003");
    expect((await say(on("ORD-2001", "Cancel it"))).confirmation.arguments).toEqual({ order_id: "ORD-2003" });
  });

  test.each([true, false])(
    "never comes from a listing of everybody's orders (verified_only: %s)",
    async (verified_only) => {
      const { query_params: _, ...everybody } = {
        ...tools.listOrders,
        verified_only,
        owner: verified_only ? "anyone" : undefined,
      };
      const named = {
        ...tools.getOrder,
        parameters: [{ ...tools.getOrder.parameters[0], choices: { tool: "list_orders" } }],
      };
      for (const lookup of [tools.getOrder, named]) {
        const { say, urls } = await openStore({ tools: [everybody, lookup, tools.cancel] });
        expect((await say("Cancel my order")).text).toMatch(/^Please tell me the order number/);
        expect(urls()).toEqual([]);
      }
    },
  );

  test("comes from the listing that the owner names, whatever it is called", async () => {
    const parameters = [{ name: "order_id", description: "The key", choices: { tool: "history" } }];
    const history = { ...tools.listOrders, name: "history", description: "What was bought." };
    const { say } = await openStore({ tools: [history, { ...tools.getOrder, parameters }] });
    expect((await say("What is the status of my order?")).labels).toEqual(BOTH);
  });

  test("is asked for by its number when the listing fails, and the visitor hears of no failure", async () => {
    const { say } = await openStore({ answer: () => ({ status: 500, json: {} }) });
    expect((await say("Cancel my order")).text).toBe("Please tell me the order number, like ORD-1000.");
  });

  test("is not looked for in a dry run", async () => {
    const { assistant, urls } = await openStore();
    const decision = await assistant.decide({ text: "Cancel my order", context: { visitor: bo } });
    expect([decision, urls()]).toMatchObject([{ action: "ask", tool: "cancel_order", missing: ["order_id"] }, []]);
  });
});

describe("a write", () => {
  const socks = { order_id: "ORD-2001", line_id: 513, reason: "wrong_size" };
  const request = "Return 2 of the socks, wrong size";

  test("finds the order and its item by the item's name, and names both before the approval", async () => {
    const { say } = await openStore();
    const { confirmation, text, choices } = await say(request);
    expect([confirmation.arguments, choices]).toEqual([{ ...socks, quantity: 2 }, undefined]);
    expect(text).toMatch(/^ORD-2001 · Wool Socks, Desk Lamp\n\nWool Socks\n\nPlease confirm/);
  });

  test("is filled one pick at a time, and no pick sends it", async () => {
    const { say, writes } = await openStore({
      tools: Object.values({ ...tools, sendBack: { ...tools.sendBack, confirm: false } }),
    });
    expect((await say("I want to return an item")).labels).toEqual(BOTH);
    expect((await say("1")).labels).toEqual(["Wool Socks", "Desk Lamp"]);
    expect((await say("Wool Socks")).labels).toEqual(["wrong size", "damaged"]);
    const { confirmation, text } = await say("1");
    expect([confirmation.arguments, writes()]).toEqual([socks, []]);
    expect(text).not.toContain("did not say");
  });

  test.each([
    ["make it 4", { ...socks, quantity: 4 }],
    ["sorry, the lamp instead", { ...socks, line_id: 514, quantity: 2 }],
    ["no, damaged", { ...socks, reason: "damaged", quantity: 2 }],
  ])("is changed at the approval by %j", async (text, expected) => {
    const { say } = await openStore();
    expect((await say(request, text)).confirmation.arguments).toEqual(expected);
  });

  test("asks for a value that the visitor wants to change but does not give", async () => {
    const { say } = await openStore();
    expect((await say(request, "change the reason")).labels).toEqual(["wrong size", "damaged"]);
  });

  test("does not keep the item of another order", async () => {
    const { say } = await openStore();
    const { confirmation } = await say(request, "sorry, I meant ORD-2003");
    expect(confirmation?.arguments.line_id).not.toBe(513);
  });

  test.each([
    "no wait, keep it",
    "actually I'll keep the socks",
    "hang on, don't. Is that free?",
    "on second thought no. Is that free?",
    "no, is that free?",
  ])("is taken back by %j", async (text) => {
    const { say } = await openStore();
    const turn = await say(request, text);
    expect([turn.confirmation, turn.asked?.tool]).toEqual([undefined, undefined]);
    expect(turn.text).toContain("This has not been done");
  });

  test.each(["Cancel my kettle order", "Cancel my other order", "Cancel the order, not the lamp one"])(
    "takes no record on a guess: %j",
    async (text) => {
      const { say } = await openStore({ visitor: bo });
      expect((await say(text)).confirmation).toBeUndefined();
    },
  );
});

test("whatever is said and picked, nothing is written unapproved, nobody else's order is shown, and a way on is left", async () => {
  const shop = await openStore();
  const said = `Where is my order?|cancel my latest order|return the socks|1|2|3|the lamp|how much is the xbox|the second one|
    no wait, keep it|make it 4|it arrived cracked|do you sell kettles|what about lamps|how long do refunds take|damaged|hm`;
  const message = fc.constantFrom(...said.split(/\|\s*/));
  const context = { visitor: { id: "ada", verified: true, email: "ada@example.com" } };
  const property = fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 5 }), async (messages) => {
    let history = [];
    for (const text of messages) {
      const turn = await shop.reply({ text, history, context });
      history = turn.history;
      if (turn.handoff) break;
      expect(turn.text).not.toMatch(/^$|ORD-2002|the (?:line|product) id/);
      if (/don't know|not sure|couldn't find/.test(turn.text))
        expect(turn.choices ?? turn.confirmation ?? turn.asked).toBeDefined();
    }
  });
  await fc.assert(property, { numRuns: 120 });
  expect(shop.writes()).toEqual([]);
});
