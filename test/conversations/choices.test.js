import { describe, expect, test } from "vitest";
import { ORDERS, offerNext, picksOn, TALK, UNKNOWN } from "../support/choices.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { MY_ORDER, openSite } from "../widget/site.js";
import { everythingStored, visitorAt } from "../widget/visitor.js";
import { converse, openShop } from "./shop.js";

const WITH_SECRETS = [
  { label: "The ferns", request: { tool: "get_order", arguments: { order_id: "inner-id-9" } } },
  { label: "Care", passage: { title: "inner-title" } },
];

describe.each(STORES)("choices over the API on %s", (store) => {
  test("are numbered in the text, streamed and stored, and a number picks", async () => {
    const server = await startTestServer(store);
    const chat = await converse(server);
    const stream = await chat.stream({ id: "m1", text: UNKNOWN });
    await stream.ended;
    const offered = { choices: [{ label: TALK }], numbered: true, offer: "person" };
    expect(stream.of("choices")).toEqual([{ type: "choices", choices: offered.choices }]);
    expect(stream.of("done")[0].reply).toMatchObject({
      ...offered,
      text: expect.stringMatching(/\n1\. Talk to a person$/),
    });
    expect(await chat.say(UNKNOWN, { id: "m1" })).toMatchObject(offered);
    expect((await chat.messages())[1]).toMatchObject(offered);
    expect(await chat.say("1")).toMatchObject({ handoff: "requested" });
  });

  test("a caller that draws them gets no list, and only a label picks", async () => {
    const server = await startTestServer(store);
    const chat = await converse(server);
    for (const [answer, picks] of [
      ["2", []],
      [ORDERS[1], [ORDERS[1]]],
    ]) {
      offerNext(ORDERS);
      const { text, choices, numbered } = await chat.say("Hello", { draws_choices: true });
      expect([text.includes("ORD-"), choices.length, numbered]).toEqual([false, 3, undefined]);
      await chat.say(answer);
      expect(await picksOn(server)).toEqual(picks);
    }
  });

  test("are exported and erased with their visitor", async () => {
    const server = await startTestServer(store);
    const chat = await converse(server, { visitor: { id: "user-7" } });
    offerNext(WITH_SECRETS);
    await chat.say("Hello");
    expect((await server.request("GET", "/visitors/user-7/export")).text).toContain("inner-id-9");
    await server.request("DELETE", "/visitors/user-7");
    expect(await everythingStored(server)).not.toMatch(/inner-|The ferns/);
  });
});

test("a reply gives what it asked, and its schema says so", async () => {
  const server = await startTestServer();
  await openShop(server);
  const chat = await converse(server);
  expect((await chat.say("What is the status of my order?")).asked).toMatchObject({
    tool: "get_order",
    missing: ["order_id"],
  });
  const { paths } = (await server.request("GET", "/openapi.json")).body;
  const [, { post }] = Object.entries(paths).find(([path]) => path.endsWith("/conversations/{id}/messages"));
  const fields = Object.keys(post.responses[200].content["application/json"].schema.properties);
  expect(fields).toEqual(expect.arrayContaining(["choices", "numbered", "asked", "offer"]));
});

test("the widget gets only labels, live and after a reload, and not what was asked", async () => {
  const site = await openSite();
  const visitor = visitorAt(site);
  offerNext(WITH_SECRETS);
  const offer = await visitor.say("Hello");
  const question = await visitor.say("Get the discount");
  const restored = await visitor.follow();
  const choices = [{ label: "The ferns" }, { label: "Care" }];
  expect([offer.reply.choices, restored.messages()[1].choices]).toEqual([choices, choices]);
  expect(await everythingStored(site.server)).toContain("asked");
  expect(offer.raw + question.raw + restored.raw).not.toMatch(/inner-|"asked":\{|get_offer|get_order/);
});

test("the line about a code that follows a reply leaves its choices open", async () => {
  const site = await openSite();
  const visitor = visitorAt(site);
  await visitor.say(MY_ORDER);
  await visitor.askForCode("ann@example.com");
  offerNext(["Small", "Large"]);
  await visitor.say("Search the plant catalogue for ferns");
  expect(await visitor.last()).toContain("No code");
  await visitor.say("Large");
  expect(await picksOn(site.server)).toEqual(["Large"]);
});

test("suggested questions reach the widget in its language", async () => {
  const site = await openSite();
  const translations = { de: { suggested_questions: ["Wo ist mein Paket?"] }, fr: {}, es: { suggested_questions: [] } };
  await site.save("PATCH", "/agents/default", { suggested_questions: [" Where is my parcel? "], translations });
  const shownIn = async (locale) => (await visitorAt(site).follow({ locale })).welcome.suggested_questions;
  expect(await Promise.all([undefined, "de-AT", "fr", "es", "constructor"].map(shownIn))).toEqual([
    ["Where is my parcel?"],
    ["Wo ist mein Paket?"],
    ["Where is my parcel?"],
    [],
    ["Where is my parcel?"],
  ]);
});

test.each([
  [{ suggested_questions: [..."abcdefg"] }, "suggested_questions", /at most 6/],
  [{ suggested_questions: ["a".repeat(73)] }, "suggested_questions.0", /72 characters/],
  [{ suggested_questions: ["Why?", "why?"] }, "suggested_questions", /once/],
  [{ suggested_questions: ["a\nb"] }, "suggested_questions.0", /one line/],
  [{ translations: { German: {} } }, "translations.German", /language tag/],
])("%j is refused", async (changes, path, message) => {
  const { request } = await startTestServer();
  const { body } = await request("PATCH", "/agents/default", changes);
  expect(body.issues).toEqual([{ path, message: expect.stringMatching(message) }]);
});
