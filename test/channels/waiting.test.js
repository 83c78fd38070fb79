import { describe, expect, test } from "vitest";
import { CANCEL, joined, LOOK_UP, openShop, PERSON } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { connectMeta, SENDS_IDENTITY } from "./connected.js";
import { openDesk, startMailServer } from "./email/desk.js";
import { mail, replyTo, signed } from "./email/mail.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

const NEEDS_EMAIL = { verified_only: true, ...SENDS_IDENTITY, headers: { "x-email": "{{visitor.email}}" } };
const YESES = ["Yes, cancel it", "Uh, yeah, go ahead"];
const CANCELLED = "/orders/ORD-7733/cancel";
const urls = (requests) => requests.map(({ url }) => url);
const textOf = (shown) => shown.map(({ text }) => text).join("\n");

describe.each(STORES.flatMap((store) => ["whatsapp", "instagram"].map((kind) => [kind, store])))(
  "%s on %s",
  (kind, store) => {
    async function open(changes) {
      const smtp = await startSmtp();
      // The clock stands still between messages, so that they count as quick on a slow machine too.
      let time = Date.now();
      const started = await startTestServer(store, { smtpUrl: smtp.url, runtime: { now: () => time } });
      const advance = (ms) => {
        time += ms;
        return started.advance(0);
      };
      const server = { ...started, advance };
      const shop = await openShop(server, undefined, changes);
      const channel = await connectMeta(server, kind);
      async function quickly(...texts) {
        const from = channel.meta.shown.length;
        for (const text of texts) {
          await channel.post(channel.wire.text(text));
          await advance(100);
        }
        return channel.settle(from);
      }
      return { server, smtp, shop, quickly, ...channel };
    }

    test("two quick requests are both answered, in order", async () => {
      const { shop, quickly } = await open();
      const shown = await quickly("Hi", LOOK_UP, CANCEL);
      expect(shown.map(({ text }) => text)).toEqual([
        expect.stringMatching(/shipped/),
        expect.stringMatching(/ORD-7733/),
      ]);
      await quickly("yes");
      await quickly("Status of order ORD-1", "Status of order ORD-2", "Status of order ORD-3");
      expect(urls(shop.requests)).toEqual(["/orders/ORD-4821", CANCELLED, ...[1, 2, 3].map((n) => `/orders/ORD-${n}`)]);
    });

    test.each([
      [
        ["yes", LOOK_UP],
        [CANCELLED, "/orders/ORD-4821"],
      ],
      [
        [LOOK_UP, "yes"],
        [CANCELLED, "/orders/ORD-4821"],
      ],
      [
        ["Yes, cancel it", LOOK_UP],
        [CANCELLED, "/orders/ORD-4821"],
      ],
      [["yes", "Have a nice day, bye"], [CANCELLED]],
      [["yes", "no wait"], []],
      [["yes", "Sorry, cancel order ORD-7734 instead"], []],
      [["only if it is free", "yes"], []],
    ])("after a request for approval, %j sends %j", async (texts, sent) => {
      const { shop, say, quickly } = await open();
      await say(CANCEL);
      expect(await quickly(...texts)).not.toEqual([]);
      expect(urls(shop.requests)).toEqual(sent);
    });

    test("a model reads quick messages together, but a yes among them still approves", async () => {
      const { server, shop, say, quickly } = await open();
      await say(CANCEL);
      const model = await startModel([{ text: "From nine to five." }]);
      const config = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
      await server.request("PATCH", "/agents/default", { model: config });
      await quickly("yes", "thanks");
      expect(urls(shop.posts())).toEqual([CANCELLED]);
      await quickly("When are you open?", "On Saturdays, I mean");
      expect(model.prompts.at(-1).messages.at(-1).content).toContain("When are you open?\nOn Saturdays, I mean");
    });

    test("a tap on an old Yes leaves the current request open, for a button or a written yes", async () => {
      const { shop, say, press } = await open();
      for (const approve of [(shown) => press(shown.buttons[0]), () => say("yes")]) {
        const [old] = await say("Please cancel order ORD-1111");
        const current = (await say(CANCEL)).at(-1);
        const before = shop.posts().length;
        expect((await press(old.buttons[0])).at(-1).buttons).toEqual(current.buttons);
        expect(shop.posts()).toHaveLength(before);
        await approve(current);
      }
      expect(urls(shop.posts())).toEqual([CANCELLED, CANCELLED]);
    });

    test.each(YESES)("%j approves, also after a request to repeat", async (yes) => {
      const { shop, say } = await open();
      await say(CANCEL);
      expect((await say("can you repeat that?")).at(-1).buttons).toHaveLength(2);
      await say(yes);
      expect(urls(shop.posts())).toEqual([CANCELLED]);
    });

    test("a takeover says that nothing was done, and a question is answered after the hand-back", async () => {
      const { shop, say, press, settle, inbox } = await open();
      const [{ buttons }] = await say(CANCEL);
      await (await inbox()).act("take-over");
      expect(textOf(await settle(1))).toMatch(/Nothing was done/);
      expect(textOf(await press(buttons[0]))).toMatch(/no longer open/);
      expect(await say(LOOK_UP)).toEqual([]);
      await (await inbox()).act("hand-back");
      expect(textOf(await settle(3))).toMatch(/shipped/);
      expect(shop.posts()).toEqual([]);
    });

    test("a verification goes on after a lost code, and a late yes hears that nothing was done", async () => {
      const { server, smtp, shop, say, quickly, conversations } = await open({ cancel_order: NEEDS_EMAIL });
      await say(CANCEL);
      await quickly("ok thanks", "ada@example.com");
      expect(textOf(await say("I didn't get a code"))).toMatch(/email address again/);
      await say("ada@example.com");
      expect((await say(codeIn(smtp.mails[1]))).at(-1).buttons).toHaveLength(2);
      await server.advance(31 * 60_000);
      expect(textOf(await say("yes"))).toMatch(/Nothing was done/);
      expect(shop.posts()).toEqual([]);
      expect((await conversations()).map(({ flag }) => flag)).toEqual([null, null]);
    });
  },
);

describe.each(STORES)("email on %s", (store) => {
  async function open(changes) {
    const smtp = await startSmtp();
    const server = await startMailServer(store, { smtpUrl: smtp.url });
    const shop = await openShop(server, undefined, changes);
    const desk = await openDesk(server);
    /** Gives the last of the mails that answer it. */
    async function write(raw) {
      await desk.post(raw);
      await desk.settle();
      return desk.answer(desk.smtp.mails.length);
    }
    return { smtp, shop, write };
  }

  test.each(YESES)("%j approves a request that a question has put off", async (yes) => {
    const { shop, write } = await open();
    const asked = await write(await signed(mail(CANCEL, { Subject: CANCEL })));
    const again = await write(await signed(replyTo(asked, LOOK_UP)));
    expect(again.text).toMatch(/shipped.*ORD-7733/s);
    expect(shop.posts()).toEqual([]);
    await write(await signed(replyTo(again, yes)));
    expect(urls(shop.posts())).toEqual([CANCELLED]);
  });

  test("a verification goes on after a question and a mistyped address", async () => {
    const { smtp, write } = await open({ get_order: NEEDS_EMAIL });
    let last = await write(mail(LOOK_UP, { Subject: LOOK_UP }));
    for (const text of ["Why do you need my email?", "aad@example.com", "Nothing came."])
      last = await write(replyTo(last, text));
    expect(last.text).toMatch(/email address again/);
    last = await write(replyTo(last, "ada@example.com"));
    expect((await write(replyTo(last, codeIn(smtp.mails[1])))).text).toContain("shipped");
  });
});

describe.each(STORES)("a call on %s", (store) => {
  const KEYS = "Say no or press 2.";

  async function open(changes) {
    const smtp = await startSmtp();
    const server = await startTestServer(store, { publicUrl: PUBLIC_URL, smtpUrl: smtp.url });
    const shop = await openShop(server, undefined, changes);
    const channel = await connectVoice(server);
    const call = await channel.ring();
    const ask = (text, answer) => {
      call.say(text);
      return call.listen(answer);
    };
    return { server, smtp, shop, call, ask, inbox: async () => joined(server, (await channel.conversations())[0].id) };
  }

  test.each(YESES)("%j approves, also after a request to repeat", async (yes) => {
    const { shop, ask } = await open();
    await ask(CANCEL, KEYS);
    await ask("Can you repeat that?", KEYS);
    await ask(yes, "Done");
    expect(urls(shop.posts())).toEqual([CANCELLED]);
  });

  test.each(YESES)("%j over the request gets it read out again", async (yes) => {
    const { shop, call, ask } = await open();
    call.say(CANCEL);
    await call.next(KEYS);
    call.interrupt("Please");
    await ask(yes, KEYS);
    expect(shop.posts()).toEqual([]);
    await ask(yes, "Done");
  });

  test("a verification goes on after a lost code", async () => {
    const { smtp, call, ask } = await open({ get_order: NEEDS_EMAIL });
    await ask(LOOK_UP, "your email address");
    await ask("It is a d a at example dot org", "Is that right");
    await ask("yes", "ask for a person");
    await ask("I didn't get a code", "email address again");
    await ask("a d a at example dot com", "Is that right");
    await ask("yes", "sent a code");
    call.press(codeIn(smtp.mails[1]));
    await call.listen("shipped");
    expect(smtp.mails.map(({ to }) => to[0])).toEqual(["ada@example.org", "ada@example.com"]);
  });

  test("a question that was asked on hold is answered after the hand-back", async () => {
    const { shop, call, ask, inbox } = await open();
    await ask(PERSON, "person from the team");
    await ask(LOOK_UP, "hold the line");
    await (await inbox()).act("hand-back");
    await call.listen("shipped");
    expect(urls(shop.requests)).toEqual(["/orders/ORD-4821"]);
  });
});
