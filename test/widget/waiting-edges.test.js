import { describe, expect, test } from "vitest";
import { MOST_ATTEMPTS } from "../../src/workspace/conversations/turns/queue.js";
import { gate, joined, PERSON } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { ANN, BOOK, CATALOGUE, MY_ORDER, openSite } from "./site.js";
import { everythingStored, visitorAt } from "./visitor.js";

const HOUR = 3_600_000;
const ORDER = { title: "ORD-4821", subtitle: "Shipped" };
const otherThan = (code) => String((Number(code) + 1) % 1e6).padStart(6, "0");

describe.each(STORES)("on %s", (kind) => {
  async function open(first) {
    const site = await openSite((options) => startTestServer(kind, options));
    const visitor = visitorAt(site);
    const { reply } = await visitor.say(first);
    const inbox = joined(site.server, (await site.conversations())[0].id);
    async function useModel(script) {
      const model = await startModel(script);
      const config = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
      await site.save("PATCH", "/agents/default", { model: config, fast_path: false });
      return model;
    }
    return { site, visitor, inbox, reply, useModel };
  }

  describe("an address", () => {
    test("gets no code when the visitor says that it is not the one", async () => {
      const { site, visitor } = await open(MY_ORDER);
      for (const text of [
        "I no longer have access to ada@old.example",
        "not ada@old.example",
        "ada@old.example doesn't work",
        "Auf ada@old.example habe ich keinen Zugriff mehr",
        "No tengo acceso a ada@old.example",
      ])
        await visitor.say(text);
      expect(site.smtp.mails.map(({ to }) => to)).toEqual([]);
      expect(await everythingStored(site.server)).not.toContain("ada@old");
      for (const text of ["I didn't get a code, try {}", "no it's {}", "No, {}"])
        await visitor.say(text.replace("{}", ANN.email));
      expect(site.smtp.mails.map(({ to }) => to[0])).toEqual([ANN.email, ANN.email, ANN.email]);
    });

    test("gets no code in a message about something else, after a day of silence", async () => {
      const { site, visitor, useModel } = await open(MY_ORDER);
      await site.server.advance(25 * HOUR);
      await visitor.say("Please send your newsletter to me at bob@example.com");
      await visitor.say("bob@example.com");
      expect(site.smtp.mails).toEqual([]);
      expect(await visitor.sees()).toContain("bob@example.com");
      await visitor.say(MY_ORDER);
      expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toEqual(ORDER);
      const model = await useModel([{ text: "Noted." }]);
      await visitor.say("Tell me a joke");
      expect(model.prompts[0].messages.filter(({ content, tool_calls }) => !content && !tool_calls)).toEqual([]);
    });

    test("gets a code days later when it is sent alone", async () => {
      const { site, visitor } = await open(MY_ORDER);
      const late = await visitor.askForCode(ANN.email);
      await site.server.advance(72 * HOUR);
      await visitor.say(late);
      expect(await visitor.last()).toMatch(/no longer works/);
      await site.server.advance(72 * HOUR);
      expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toEqual(ORDER);
    });
  });

  describe("a code", () => {
    test.each([
      ["$1-$2-$3-$4-$5-$6"],
      ["$1$2$3,$4$5$6."],
      ["my code is $1$2$3$4 $5$6"],
      ["It's $1$2$3, $4$5$6."],
      ["$1$2$3 $4$5$6 5pm is fine"],
    ])("verifies and is not stored when written as %s", async (form) => {
      const { site, visitor } = await open(MY_ORDER);
      const written = (await visitor.askForCode(ANN.email)).replace(/(.)(.)(.)(.)(.)(.)/, form);
      expect((await visitor.say(written)).reply.card).toEqual(ORDER);
      expect(await everythingStored(site.server)).not.toContain(written);
    });

    test("or an address passes on a change of a few words", async () => {
      const { visitor, useModel } = await open(MY_ORDER);
      const code = await visitor.askForCode(`${ANN.email} in German please`);
      const model = await useModel([{ text: "Noted." }]);
      await visitor.say(`${otherThan(code)} and gift wrapped`);
      await visitor.say(`${code} make it blue`);
      const read = JSON.stringify(model.prompts.at(-1).messages);
      expect(read).toMatch(/ORD-4821.*in German.*gift wrapped.*make it blue/s);
      expect(read).not.toMatch(new RegExp(`${code}|${otherThan(code)}|${ANN.email}`));
    });

    test("does not hide an order number from a member, though the number uses a try", async () => {
      const { site, visitor, inbox } = await open(MY_ORDER);
      const code = await visitor.askForCode(ANN.email);
      await inbox.act("replies", { text: "What is your order number?" });
      const numbers = [otherThan(code), `It is ${otherThan(code)}`, `Order ${otherThan(code)}, I said`];
      for (const text of numbers) await visitor.say(text);
      expect((await inbox.messages()).slice(-3).map(({ text }) => text)).toEqual(numbers);
      await visitor.say(code);
      expect((await site.conversations())[0].visitor.verified).toBe(false);
    });
  });

  describe("a request is answered", () => {
    test("after a hand-back and then a code, though another message followed it", async () => {
      const { site, visitor, inbox } = await open(PERSON);
      for (const text of [MY_ORDER, "Is anybody reading this?"]) await visitor.say(text);
      await inbox.act("hand-back");
      await site.server.advance(0);
      expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toEqual(ORDER);
    });

    test("when a member interrupts its verification and hands back without a word", async () => {
      const { site, visitor, inbox } = await open(MY_ORDER);
      await inbox.act("take-over");
      await inbox.act("hand-back");
      await site.server.advance(0);
      const code = await visitor.askForCode(ANN.email);
      expect(code).toBeDefined();
      expect((await visitor.say(code)).reply.card).toEqual(ORDER);
    });

    test("when a member takes over again while its answer is being written", async () => {
      const { site, visitor, inbox } = await open(PERSON);
      await visitor.say(CATALOGUE);
      const api = gate();
      site.answer = api.pass;
      await inbox.act("hand-back");
      await api.reached;
      await inbox.act("take-over");
      api.open();
      await site.server.advance(0);
      await inbox.act("hand-back");
      await site.server.advance(0);
      expect((await visitor.sees()).filter((text) => text.includes("Boston fern"))).toHaveLength(1);
    });
  });

  test("a write that needs no approval is not sent once the visitor has signed out", async () => {
    const { site, visitor, useModel } = await open("Hello");
    await site.save("PATCH", "/tools/book_repotting", { confirm: false });
    const thinking = gate();
    await useModel(async (_, index) => {
      await thinking.pass();
      return index === 0 ? { tool: "book_repotting" } : { text: "I see." };
    });
    const asked = visitor.say(BOOK);
    await thinking.reached;
    await visitor.post("reset");
    thinking.open();
    await asked;
    expect(site.calls("/bookings")).toEqual([]);
  });

  test("deleting a conversation leaves nothing of its wait, or of a message that got no answer", async () => {
    const { site, visitor, inbox } = await open(PERSON);
    await visitor.say("I am Zebediah", { url: `${site.origin}/users/zebediah`, page: { user: "zebediah" } });
    await site.save("DELETE", inbox.path);
    expect(await everythingStored(site.server)).not.toMatch(/zebediah|unanswered/i);
  });

  test("a turn that fails closes the open approval, and says that nothing was done", async () => {
    const { site, visitor, inbox, reply, useModel } = await open(BOOK);
    const thinking = gate();
    await useModel(async () => (await thinking.pass()) ?? { text: "It is free." });
    const asked = visitor.say("What does it cost?");
    await thinking.reached;
    await site.server.services.store.db.updateTable("queued_turns").set({ attempt: MOST_ATTEMPTS }).execute();
    thinking.open();
    await asked;
    const { id } = reply.confirmation;
    expect((await inbox.messages()).at(-1)).toMatchObject({
      text: expect.stringMatching(/Nothing was done/),
      cancels: id,
    });
    expect((await visitor.post("messages", { confirm: { id, approved: true } })).reply.text).toMatch(/no longer open/);
    expect(site.calls("/bookings")).toEqual([]);
  });
});
