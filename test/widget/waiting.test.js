import PostalMime from "postal-mime";
import { describe, expect, test } from "vitest";
import { voidAfterRestore } from "../../src/workspace/conversations/after-restore.js";
import { gate, joined, PERSON } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { ANN, BOOK, CATALOGUE, MY_ORDER, openSite } from "./site.js";
import { everythingStored, visitorAt } from "./visitor.js";

const MINUTE = 60_000;
const NOTHING_DONE = /Nothing was done/;
const WAY_ON = /email address again/;
const ORDER = { title: "ORD-4821", subtitle: "Shipped" };

describe.each(STORES)("on %s", (kind) => {
  async function open(first, given) {
    const site = await openSite((options) => startTestServer(kind, options));
    const visitor = visitorAt(site, given?.(site));
    const { reply } = await visitor.say(first);
    const inbox = joined(site.server, (await site.conversations())[0].id);
    const approve = () => visitor.post("messages", { confirm: { id: reply.confirmation.id, approved: true } });
    return { site, visitor, inbox, reply, approve };
  }

  async function useModel(site, script) {
    const model = await startModel(script);
    const config = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
    await site.save("PATCH", "/agents/default", { model: config, fast_path: false });
    return model;
  }

  describe("a verification", () => {
    test("and its request outlast other messages, before the address and before the code", async () => {
      const { site, visitor } = await open(MY_ORDER);
      for (const text of ["ok thanks", "why do you need my email?"]) await visitor.say(text);
      const code = await visitor.askForCode(`My email address is ${ANN.email}`);
      await visitor.say("ok thanks");
      expect((await visitor.say(code)).reply.card).toEqual(ORDER);
      expect(await visitor.sees()).toContain("My email address is a•••@example.com");
      expect(await everythingStored(site.server)).not.toMatch(new RegExp(`\\b${code}\\b`));
    });

    test.each([
      ["before the code", (code) => ["actually make it 5pm", code]],
      ["with the code", (code) => [`${code}, and actually make it 5pm`]],
    ])("passes on a change that is made %s", async (_, messages) => {
      const { site, visitor } = await open(MY_ORDER);
      const code = await visitor.askForCode(ANN.email);
      const model = await useModel(site, [{ text: "Noted." }]);
      for (const text of messages(code)) await visitor.say(text);
      const read = JSON.stringify(model.prompts.at(-1).messages);
      expect(read).toMatch(/ORD-4821.*actually make it 5pm/s);
      expect(read).not.toContain(code);
      expect(model.prompts.at(-1).tools.map((tool) => tool.function.name)).toContain("get_order");
    });

    test.each([
      ["I didn't get a code", "en", WAY_ON],
      ["Da kam nichts an", "de", /E-Mail-Adresse noch einmal/],
      ["कुछ नहीं आया", "hi", /ईमेल पता फिर से/],
    ])("shows the way on after %j", async (text, language, wayOn) => {
      const { site, visitor } = await open(MY_ORDER);
      await visitor.say("amn@example.com");
      await visitor.say(text, { language });
      expect(await visitor.last()).toMatch(wayOn);
      await visitor.say(`Sorry, ${ANN.email}`);
      const code = codeIn({ raw: (await PostalMime.parse(site.smtp.mails[1].raw)).text });
      expect(site.smtp.mails.map(({ to }) => to[0])).toEqual(["amn@example.com", ANN.email]);
      expect((await visitor.say(code)).reply.card).toEqual(ORDER);
    });

    test("goes on after half an address, and after a code that came too late", async () => {
      const { site, visitor } = await open(MY_ORDER);
      await visitor.say("ann@example");
      expect(await visitor.last()).toMatch(/check the address/);
      await visitor.say(ANN.email);
      await site.server.advance(11 * MINUTE);
      await visitor.say("Still nothing");
      expect(await visitor.last()).toMatch(WAY_ON);
      expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toEqual(ORDER);
    });

    test("mails a code to an address in a long sentence, and keeps the sentence", async () => {
      const { site, visitor } = await open(MY_ORDER);
      await visitor.say(`I had to look it up, but I think that I used ${ANN.email} back then`);
      await site.server.advance(0);
      expect(await visitor.sees()).toContain("I had to look it up, but I think that I used a•••@example.com back then");
      expect((await visitor.say(codeIn(site.smtp.mails[0]))).reply.card).toEqual(ORDER);
    });

    test.each([
      "I no longer have access to that address, get me a person",
      "I no longer have access to {}, get me a person",
      "{} is gone, human please",
    ])("mails nothing for %j, which reaches a person", async (form) => {
      const { site, visitor, inbox } = await open(MY_ORDER);
      await visitor.say(form.replace("{}", ANN.email));
      await site.server.advance(0);
      expect((await inbox.view()).status).toBe("waiting");
      expect((await inbox.messages()).map(({ text }) => text)).toContain(form.replace("{}", "a•••@example.com"));
      expect(site.smtp.mails).toEqual([]);
    });

    test("mails nothing when a model reads the message as a request for a person", async () => {
      const { site, visitor, inbox } = await open(MY_ORDER);
      await useModel(site, [{ text: "[PERSON]" }]);
      await visitor.say(`My old employer closed ${ANN.email} so one of your colleagues has to sort this out`);
      await site.server.advance(0);
      expect([(await inbox.view()).status, site.smtp.mails]).toEqual(["waiting", []]);
    });

    test("masks only the code in a complaint to a member, and leaves an address for them to read", async () => {
      const { visitor, inbox } = await open(MY_ORDER);
      const code = await visitor.askForCode(ANN.email);
      await inbox.act("take-over");
      await visitor.say("Write to me at other@example.com");
      await visitor.say(`Why do I have to type ${code} just to see my own order?`);
      expect((await inbox.messages()).map(({ text }) => text)).toEqual(
        expect.arrayContaining([
          "Write to me at other@example.com",
          "Why do I have to type •••••• just to see my own order?",
        ]),
      );
    });
  });

  describe("an approval says that nothing was done", () => {
    test("after a takeover, and again to a late press", async () => {
      const { site, visitor, inbox, reply, approve } = await open(BOOK);
      await inbox.act("take-over");
      const cancelled = { text: expect.stringMatching(NOTHING_DONE), cancels: reply.confirmation.id };
      expect((await inbox.messages()).at(-1)).toMatchObject(cancelled);
      expect((await approve()).reply.text).toMatch(/no longer open/);
      await inbox.act("hand-back");
      await visitor.say("Yes");
      expect(site.calls("/bookings")).toEqual([]);
    });

    test("but not when its write has left", async () => {
      const { site, inbox, approve } = await open(BOOK);
      const api = gate();
      site.answer = api.pass;
      const approved = approve();
      await api.reached;
      await inbox.act("take-over");
      api.open();
      expect((await approved).reply.text).toMatch(/^Done/);
      expect((await inbox.messages()).map(({ text }) => text).join()).not.toMatch(NOTHING_DONE);
    });

    test("after a restore, even when a press on another request shows it again", async () => {
      const { site, visitor, approve } = await open(BOOK);
      await site.server.services.store.transaction(voidAfterRestore);
      await visitor.post("messages", { confirm: { id: "an-older-one", approved: true } });
      expect((await approve()).reply.text).toMatch(/no longer open/);
      expect(site.calls("/bookings")).toEqual([]);
    });

    test("when the visitor signs in", async () => {
      const { site, visitor, approve } = await open(BOOK);
      visitor.token = site.sign(ANN);
      expect((await visitor.sees()).join()).toMatch(NOTHING_DONE);
      await approve();
      expect(site.calls("/bookings")).toEqual([]);
    });

    test("in the new conversation when the proof has gone, but not to another person", async () => {
      for (const [next, isTold] of [
        [undefined, true],
        [{ sub: "user-2" }, false],
      ]) {
        const { site, visitor } = await open(BOOK, (site) => ({ token: site.sign(ANN) }));
        visitor.token = next && site.sign(next);
        await visitor.say("Yes");
        expect(NOTHING_DONE.test((await visitor.sees()).join())).toBe(isTold);
        expect(site.calls("/bookings")).toEqual([]);
      }
    });
  });

  describe("a question that was sent while the assistant was silent", () => {
    test.each([
      ["a hand-back before anybody came", ({ inbox }) => inbox.act("hand-back")],
      ["a takeover and a hand-back", ({ inbox }) => inbox.act("take-over").then(() => inbox.act("hand-back"))],
      ["a wait in vain", ({ site }) => site.server.advance(6 * MINUTE)],
    ])("is answered once after %s", async (_, end) => {
      const opened = await open(PERSON);
      const { site, visitor } = opened;
      await visitor.say(CATALOGUE);
      expect(site.calls("/plants")).toEqual([]);
      await end(opened);
      await site.server.advance(0);
      expect(await visitor.last()).toContain("Boston fern");
      await site.server.advance(10 * MINUTE);
      expect(site.calls("/plants")).toHaveLength(1);
    });

    test("is left alone when a member has written since", async () => {
      const { site, visitor, inbox } = await open(PERSON);
      await visitor.say(CATALOGUE);
      await inbox.act("replies", { text: "We have two ferns." });
      await inbox.act("hand-back");
      await site.server.advance(0);
      expect(await visitor.last()).toBe("We have two ferns.");
    });

    test("is answered for the page that it was sent from", async () => {
      const { site, visitor, inbox } = await open(PERSON);
      await site.save("POST", "/screens", { name: "shop", routes: ["/shop"] });
      await site.save("PATCH", "/tools/search_plants", { screens: ["shop"] });
      await visitor.say(CATALOGUE, { url: `${site.origin}/shop` });
      await inbox.act("hand-back");
      await site.server.advance(0);
      expect(await visitor.last()).toContain("Boston fern");
    });
  });

  test("a token's address that is marked as not verified proves nothing, and a code is asked for", async () => {
    const { site, visitor } = await open(MY_ORDER, (site) => ({ token: site.sign({ ...ANN, email_verified: false }) }));
    expect(await visitor.last()).toMatch(/What is your email address/);
    expect(site.calls("/orders")).toEqual([]);
  });

  test("a visitor who entered a code is told who is signed in, and signing out leaves nothing to see", async () => {
    const { visitor } = await open(MY_ORDER);
    expect((await visitor.follow()).welcome.signed_in).toBeNull();
    await visitor.say(await visitor.askForCode(ANN.email));
    expect((await visitor.follow()).welcome.signed_in).toBe(ANN.email);
    await visitor.post("reset");
    expect((await visitor.follow()).welcome).toMatchObject({ signed_in: null, conversation: null, earlier: [] });
  });
});
