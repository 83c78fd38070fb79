import { describe, expect, test } from "vitest";
import { openStore, tools } from "./store.js";

const PERSON = "Talk to a person";

describe("a thing that the catalogue may hold", () => {
  test("is searched for in the customer's words, and its id goes to the tool that tells more", async () => {
    const { say, urls, events } = await openStore();
    expect((await say("How much is the Xbox One?")).card).toEqual({ title: "Xbox One", subtitle: "120" });
    expect(urls().map(decodeURIComponent).join().replace("+", " ")).toBe("/products?q=Xbox One,/products/11");
    expect(events.filter(({ type }) => type === "card" || type === "event")).toHaveLength(1);
  });

  test("is a choice when several match", async () => {
    const { say } = await openStore();
    expect((await say("What is the price of the xbox?")).labels).toEqual(["Xbox One", "Xbox Series X"]);
    expect((await say("2")).card.subtitle).toBe("450");
  });

  test("is only offered when just a part of its name matches", async () => {
    const { say } = await openStore();
    const { card, text, labels } = await say("What is the price of the Xbox Elite?");
    expect([card, text]).toEqual([undefined, expect.stringMatching(/^I couldn't find/)]);
    expect(labels).toEqual(expect.arrayContaining(["Xbox One", PERSON]));
  });

  test("is found without its plural, and then fires the search's event once", async () => {
    const { say, events } = await openStore();
    expect((await say("Do you sell lamps?")).card.items).toEqual([{ title: "Desk Lamp" }]);
    expect(events.filter(({ type }) => type === "event")).toHaveLength(1);
  });

  test.each([
    ["how much is the second one?", "450"],
    ["what is the price of the last one?", "450"],
    ["what is the price of the first one", "120"],
  ])("is taken from the last result by %j, also when that came from the cache", async (text, price) => {
    const cached = Object.values({
      ...tools,
      search: { ...tools.search, emits_event: undefined, cache_answers: true },
    });
    const { say, reply, urls } = await openStore({ tools: cached, context: { now: new Date() } });
    await reply({
      text: "Do you sell the Xbox?",
      context: { visitor: { id: "ada", verified: true, email: "ada@example.com" } },
    });
    expect((await say("Do you sell the Xbox?", text)).card.subtitle).toBe(price);
    expect(urls()).toHaveLength(2);
  });

  test("is asked for by name, and never by id", async () => {
    const { say } = await openStore();
    expect((await say("Get the price of a product")).text).toContain("name");
    expect((await say("the desk lamp")).card.title).toBe("Desk Lamp");
  });

  test("that is not there leaves a person", async () => {
    const { say } = await openStore();
    expect(await say("Do you sell kettles?")).toMatchObject({
      offer: "person",
      text: expect.stringMatching(/^I couldn't find/),
    });
    expect((await say("yes")).handoff).toBe("requested");
  });
});

describe("a passage", () => {
  test("that covers the question is the answer, with no call", async () => {
    const { say, urls } = await openStore();
    expect([(await say("How long do refunds take?")).text, urls()]).toEqual([
      expect.stringMatching(/^Refunds take five/),
      [],
    ]);
  });

  test("about another thing is only offered, and quoted when it is picked", async () => {
    const { say } = await openStore();
    const offered = await say("How long is the warranty on trampolines?");
    expect([offered.citations, offered.labels]).toEqual([undefined, expect.arrayContaining(["Warranty", PERSON])]);
    expect(await say("Warranty")).toMatchObject({
      citations: [{ title: "Warranty" }],
      text: expect.stringContaining("two years"),
    });
  });
});

test.each([
  ["Where is ORD-2003 and how long do refunds take?", /Packed.*five working days/s],
  ["How long do refunds take? Can I pay with PayPal?", /five working days.*PayPal or by card/s],
])("two questions get two answers: %s", async (text, both) => {
  const { say } = await openStore();
  expect((await say(text)).text).toMatch(both);
});

test("a complaint is offered a ticket, which is filled with what was written", async () => {
  const { say } = await openStore();
  const complaint = "It arrived with a cracked frame and nobody answers my emails";
  expect((await say(complaint)).labels).toEqual(expect.arrayContaining(["Open a ticket", PERSON]));
  expect((await say("Open a ticket")).confirmation.arguments).toEqual({ summary: complaint });
});

test.each(["I need a person", "get me customer service"])("%j hands over", async (text) => {
  const { say } = await openStore();
  expect((await say(text)).handoff).toBe("requested");
});

describe("a paused tool", () => {
  const lookup = (name, description, parameter, example) => ({
    name,
    description,
    url: `API/${name}/{${parameter}}`,
    parameters: [{ name: parameter, description: `The code, like ${example}` }],
  });
  const stock = lookup("check_stock", "Check how many of an article are left.", "sku", "TS-100");
  const gift = lookup("get_gift_card", "Show how much is left on a gift card.", "code", "GC-1234");

  test("does not pass its question to the nearest other tool", async () => {
    const { say, urls } = await openStore({ tools: [stock, { ...gift, enabled: false }] });
    expect([(await say("How much is left on GC-7788?")).labels, urls()]).toEqual([[PERSON], []]);
  });

  test("that is a copy is no rival to the original", async () => {
    const { say, urls } = await openStore({ tools: [gift, { ...gift, name: "get_gift_card_copy", enabled: false }] });
    await say("How much is left on gift card GC-7788?");
    expect(urls()).toEqual(["/get_gift_card/GC-7788"]);
  });
});

test("a question for a tool that an earlier release stored is answered by the offered name", async () => {
  const { reply } = await openStore();
  const history = [
    { role: "user", content: "ORD-2003" },
    {
      role: "assistant",
      content: "Which do you mean?",
      asked: { missing: [], candidates: ["get_order", "list_order_items"] },
    },
  ];
  const context = { visitor: { id: "ada", verified: true, email: "ada@example.com" } };
  expect((await reply({ text: "List order items", history, context })).card.items).toEqual([{ title: "Xbox One" }]);
});

test("a lookup that finds nothing leaves a person", async () => {
  const { say } = await openStore();
  expect(await say("What is the status of ORD-9999?")).toMatchObject({ offer: "person", labels: [PERSON] });
});

test("an internal id comes from the only search, whatever either is called", async () => {
  const parameters = [{ name: "product_id", type: "integer", description: "The number" }];
  const range = { ...tools.search, name: "range", description: "What we have." };
  const { say } = await openStore({ tools: [range, { ...tools.price, parameters }] });
  expect((await say("What is the price of the desk lamp?")).card).toEqual({ title: "Desk Lamp", subtitle: "30" });
});

test("a record's name is not taken for its id", async () => {
  const answer = ({ url }) => ({
    json: url.includes("?") ? { items: [{ id: "p-7", product: "Lamp" }] } : { name: "Lamp" },
  });
  const parameters = [{ name: "product_id", description: "The product's id" }];
  const { say, urls } = await openStore({ tools: [tools.search, { ...tools.price, parameters }], answer });
  await say("What is the price of the lamp?");
  expect(urls().at(-1)).toBe("/products/p-7");
});
