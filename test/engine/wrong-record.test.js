import { describe, expect, test } from "vitest";
import { ada, bo, openStore, tools } from "./store.js";

const BOTH = ["ORD-2001 · Wool Socks, Desk Lamp", "ORD-2003 · Xbox One"];

describe("a write is not put for approval with a record that may be the wrong one", () => {
  test.each([
    [["Cancel the order that isn't the xbox"]],
    [["Cancel everything except the xbox"]],
    [["Cancel my order before last"]],
    [["Cancel my order, but not the latest one"]],
    [["Cancel the xbox series x order"]],
    [["Cancel my cotton socks order"]],
    [["The socks are great but cancel the other order"]],
    [["Cancel my order", "the one without the xbox"]],
    [["Cancel my order", "the second last one"]],
    [["Cancel my order", "how much is the xbox?"]],
    [["Where is my order?", "2", "cancel the first one"]],
  ])("%j", async (messages) => {
    const { say } = await openStore();
    const { confirmation, choices } = await say(...messages);
    expect(confirmation).toBeUndefined();
    expect(choices.length).toBeGreaterThan(0);
  });

  test.each(["keep the socks", "I already received the lamp"])(
    "%j, at the approval for another order",
    async (text) => {
      const { say } = await openStore();
      expect((await say("Cancel my xbox order", text)).confirmation).toBeUndefined();
    },
  );

  test.each(["Cancel my subscription", "Cancel my floor lamp order", "Can I cancel an order after it ships?"])(
    "%j, with only one order",
    async (text) => {
      const { say } = await openStore({ visitor: bo });
      expect((await say(text)).confirmation).toBeUndefined();
    },
  );

  test("the latest of a list that is too long to read", async () => {
    const items = Array.from({ length: 300 }, (_, day) => ({
      id: `ORD-${2000 + day}`,
      email: ada.email,
      placed: new Date(Date.UTC(2030, 0, day + 1)).toISOString().slice(0, 10),
    }));
    const answer = ({ url }) => ({ json: items.find(({ id }) => url.endsWith(id)) ?? { items } });
    const { say } = await openStore({ answer });
    expect((await say("Cancel my latest order")).confirmation).toBeUndefined();
  });

  test("one from a public list, for 'my booking'", async () => {
    const invoice = {
      name: "request_invoice",
      description: "Request an invoice for a booking.",
      method: "POST",
      url: "API/invoices",
      parameters: [{ name: "booking_id", required: true, description: "The booking reference, like BK-1000" }],
    };
    const list = { name: "list_bookings", description: "List bookings.", url: "API/bookings" };
    const { say, urls } = await openStore({ tools: [list, invoice] });
    const { text } = await say("Request an invoice for my booking");
    expect([text, urls()]).toEqual(["Please tell me the booking reference, like BK-1000.", []]);
  });
});

test.each([
  [["I don't want the xbox any more, please cancel my order"], "ORD-2003"],
  [["Can you cancel my last order please?"], "ORD-2003"],
  [["Cancel my order", "I meant the one with the socks"], "ORD-2001"],
  [["Cancel my order", "first"], "ORD-2001"],
  [["Cancel my order", "the 1st"], "ORD-2001"],
  [["Cancel my order", "the most recent one"], "ORD-2003"],
  [["Cancel my xbox order", "sorry, I meant the socks"], "ORD-2001"],
  [["Cancel my xbox order", "oops wrong one, the socks"], "ORD-2001"],
  [["Cancel my order", "how long do refunds take?", "2"], "ORD-2003"],
])("%j is about %s", async (messages, order_id) => {
  const { say } = await openStore();
  expect((await say(...messages)).confirmation.arguments).toEqual({ order_id });
});

test.each([
  [bo, ["Cancel my order"], "ORD-2002"],
  [ada, ["Cancel my order", "the xbox"], "ORD-2003"],
])("with `confirm: false`, a record that the engine took is still approved first: %#", async (visitor, said, id) => {
  const { say, writes } = await openStore({
    visitor,
    tools: Object.values({ ...tools, cancel: { ...tools.cancel, confirm: false } }),
  });
  expect([(await say(...said)).confirmation?.arguments, writes()]).toEqual([{ order_id: id }, []]);
});

describe("an internal id is not asked for", () => {
  test.each([true, false])("when its listing fails or is paused (enabled: %s)", async (enabled) => {
    const { say } = await openStore({
      tools: [{ ...tools.search, enabled }, tools.price],
      answer: () => ({ status: 500, json: {} }),
    });
    expect(await say("What is the price of the desk lamp?")).toMatchObject({
      text: expect.stringMatching(/^I couldn't get that information\./),
      offer: "person",
    });
  });

  test("nor read from a number that picks no choice", async () => {
    const { say, urls } = await openStore();
    expect((await say("how much is the xbox", "14")).labels).toEqual(["Xbox One", "Xbox Series X"]);
    expect(urls()).not.toContain("/products/14");
  });

  test("when a turn has only one round of calls", async () => {
    const { say } = await openStore({ limits: { rounds: 1 } });
    expect((await say("how much is the lamp", "1")).card.title).toBe("Desk Lamp");
    expect((await say("Return the socks", "1")).labels).toEqual(["wrong size", "damaged"]);
  });

  test("after a side question, which leaves the same choices", async () => {
    const { say } = await openStore();
    expect((await say("Cancel my order", "how long do refunds take?")).labels).toEqual(BOTH);
  });
});

test("a write goes on after a side question that needed a search", async () => {
  const { say } = await openStore();
  expect(await say("return the socks", "how much is the lamp?")).toMatchObject({
    card: { title: "Desk Lamp" },
    labels: ["wrong size", "damaged"],
  });
});

test("'one more person' changes a booking, and calls nobody", async () => {
  const book = {
    name: "book_table",
    description: "Book a table.",
    method: "POST",
    url: "API/tables",
    parameters: [
      { name: "date", required: true, description: "The date, YYYY-MM-DD" },
      { name: "guests", type: "integer", required: true, description: "Number of guests" },
    ],
  };
  const { say } = await openStore({ tools: [book] });
  const { handoff, asked } = await say("Book a table for 2 guests tomorrow", "one more person");
  expect([handoff, asked?.missing]).toEqual([undefined, ["guests"]]);
});
