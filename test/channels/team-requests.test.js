import PostalMime from "postal-mime";
import { describe, expect, test } from "vitest";
import { HOUR_MS, openRefunds, refundOf, requestAt, waitingAt } from "../conversations/refunds.js";
import { eventually, gate, joined } from "../conversations/shop.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { ANN, BOB, MY_ORDER, openSite } from "../widget/site.js";
import { visitorAt } from "../widget/visitor.js";
import { connectMeta } from "./connected.js";
import { openDesk, startMailServer } from "./email/desk.js";
import { ADA, mail, replyTo, signed } from "./email/mail.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

const BY_EMAIL = { verified_only: true, headers: { "x-email": "{{visitor.email}}" } };

/** The one request that waits, and its conversation. */
async function onlyRequest(server) {
  await eventually(async () => expect((await waitingAt(server)).total).toBe(1));
  const [{ id, conversation_id }] = (await waitingAt(server)).data;
  const request = requestAt(server, id);
  const chat = joined(server, conversation_id);
  return {
    ...request,
    chat,
    lastSend: async () => (await server.request("GET", `${chat.path}/sends`)).body.data.at(-1),
    async carryOut(note) {
      await request.approve({ note });
      const { outcome } = await request.ended();
      await server.advance(0);
      return outcome;
    },
  };
}

/** The outcomes that a widget shows now, with those of earlier conversations. */
async function outcomesSeenBy(visitor) {
  const stream = await visitor.follow();
  stream.close();
  return [...stream.welcome.earlier, ...stream.messages()].filter(({ follow_up }) => follow_up);
}

describe.each(STORES)("the team's decision on %s", (kind) => {
  async function inWidget(claims, changes) {
    const site = await openSite((options) => startTestServer(kind, options));
    const shop = await openRefunds(site.server, changes);
    const visitor = visitorAt(site, { token: claims && site.sign(claims) });
    await visitor.say(refundOf());
    await visitor.say("yes");
    return { site, shop, visitor, request: await onlyRequest(site.server) };
  }

  test("reaches the widget live and after a reload, without the member's id", async () => {
    const { visitor, request } = await inWidget();
    const stream = await visitor.follow();
    await request.carryOut();
    await eventually(() => expect(stream.messages().at(-1)).toMatchObject({ card: { title: "RF-77" } }));
    expect(stream.raw).not.toMatch(/member_id|args\.amount/);
    expect(await visitor.last()).toMatch(/approved/);
  });

  test("reaches a signed-in visitor who has started over, and not the next person in that browser", async () => {
    const { site, shop, visitor, request } = await inWidget(ANN, BY_EMAIL);
    visitor.token = site.sign(BOB);
    await visitor.say("Hello");
    const back = visitorAt(site, { token: site.sign(ANN) });
    await back.say("Hello");
    const closed = (await site.save("GET", "/conversations?team_requests=true")).data;
    expect(closed).toMatchObject([{ id: request.chat.id, status: "closed" }]);

    expect(await request.carryOut()).toBe("sent");
    expect(shop.posts()).toMatchObject([{ headers: { "x-email": ANN.email } }]);
    await eventually(async () => expect(await back.last()).toMatch(/approved/));
    expect(await outcomesSeenBy(back)).toMatchObject([{ card: { title: "RF-77" } }]);
    expect((await visitor.sees()).join()).not.toMatch(/approved|RF-77/);
    expect((await request.chat.view()).flag).toBe(null);
  });

  test("is shown once in each browser that asked, and mailed once", async () => {
    const { site, visitor, request } = await inWidget(ANN);
    const [second, third] = [visitorAt(site, { token: site.sign(ANN) }), visitorAt(site, { token: site.sign(ANN) })];
    await second.say(refundOf());
    await second.say("yes");
    await request.carryOut();
    await eventually(async () => expect((await request.chat.view()).team_requests).toBe(0));
    for (const one of [visitor, second, third])
      expect(await outcomesSeenBy(one)).toMatchObject([{ card: { title: "RF-77" } }]);
    await site.server.advance(0);
    expect(site.smtp.mails).toMatchObject([{ to: [ANN.email] }]);
  });

  test.each([false, true])(
    "is mailed, with no record, to a widget's visitor whose code has lapsed (mail refused: %s)",
    async (isRefused) => {
      const site = await openSite((options) => startTestServer(kind, options));
      await openRefunds(site.server, BY_EMAIL);
      const visitor = visitorAt(site);
      await visitor.say(refundOf());
      await visitor.say(await visitor.askForCode(ANN.email));
      await visitor.say("yes");
      const request = await onlyRequest(site.server);
      await site.server.advance(2 * HOUR_MS);
      site.smtp.refusing = isRefused;
      await request.carryOut("Thanks for waiting.");
      expect(await visitor.sees()).toEqual([]);
      expect((await request.chat.view()).flag).toBe(isRefused ? "delivery_failed" : null);
      if (isRefused) return;
      expect(site.smtp.mails).toMatchObject([{}, { to: [ANN.email] }]);
      const { subject, text } = await PostalMime.parse(site.smtp.mails[1].raw);
      expect([subject, text]).toEqual(["Your request to Fern & Fig", expect.stringMatching(/is done.*Thanks for/s)]);
      expect(text).not.toMatch(/RF-77|ORD-1001|249/);
    },
  );

  test("does not hold back the code that a visitor asks for while it is carried out", async () => {
    const { site, shop, visitor, request } = await inWidget();
    await visitor.say(MY_ORDER);
    const held = gate();
    shop.answer = held.pass;
    await request.approve();
    await held.reached;
    await visitor.post("messages", { text: ANN.email });
    const owed = site.server.services.store.db.selectFrom("tasks").selectAll().where("kind", "=", "verification");
    await eventually(async () => expect(await owed.execute()).toEqual([]));
    held.open();
    await eventually(() => expect(site.smtp.mails.filter(codeIn)).toHaveLength(1));
  });

  test("wakes the widget of a visitor who has come back and not written yet", async () => {
    const { site, visitor, request } = await inWidget(ANN);
    await visitor.post("reset", {});
    const back = visitorAt(site, { token: site.sign(ANN) });
    const stream = await back.follow();
    expect(stream.welcome.follows).toBe(true);
    await request.carryOut();
    await stream.ended;
    expect(await back.last()).toMatch(/approved/);
  });

  test("is flagged when an anonymous visitor has left for good", async () => {
    const { visitor, request } = await inWidget();
    await visitor.post("reset", {});
    expect([await request.carryOut(), (await request.chat.view()).flag]).toEqual(["sent", "delivery_failed"]);
  });

  test("goes to the mail thread, days later", async () => {
    const server = await startMailServer(kind);
    await openRefunds(server);
    const desk = await openDesk(server);
    const summary = await desk.ask(await signed(mail(refundOf(), { Subject: "My order" })));
    await desk.ask(await signed(replyTo(summary, "Yes")));
    const request = await onlyRequest(server);
    await server.advance(50 * HOUR_MS);
    await request.carryOut("Sorry for the wait.");
    const text = expect.stringMatching(/approved.*Sorry for the wait/s);
    expect(await desk.answer(3)).toMatchObject({ recipients: [ADA], subject: "Re: My order", text });
  });

  test.each(["whatsapp", "instagram"])(
    "is shown as not delivered after 24 hours on %s, until they write",
    async (channel) => {
      const server = await startTestServer(kind);
      await openRefunds(server);
      const { say, meta } = await connectMeta(server, channel);
      await say(refundOf());
      await say("yes");
      const request = await onlyRequest(server);
      await server.advance(25 * HOUR_MS);
      expect(await request.carryOut()).toBe("sent");
      const send = await request.lastSend();
      expect(send).toMatchObject({ status: "failed", error: expect.stringMatching(/24 hours/) });
      expect((await request.chat.view()).flag).toBe("delivery_failed");

      await say("Hello");
      await request.chat.act(`sends/${send.id}/retry`);
      await eventually(() => expect(JSON.stringify(meta.shown)).toMatch(/approved/));
    },
  );

  test.each([false, true])(
    "reaches a phone whose email code has lapsed, with no record (closed: %s)",
    async (isClosed) => {
      const smtp = await startSmtp();
      const server = await startTestServer(kind, { smtpUrl: smtp.url });
      const shop = await openRefunds(server, BY_EMAIL);
      const { say, meta } = await connectMeta(server, "whatsapp");
      await say(refundOf());
      await say(ANN.email);
      await say(codeIn(smtp.mails[0]));
      await say("yes");
      const request = await onlyRequest(server);
      await server.advance((isClosed ? 30 : 2) * HOUR_MS);
      if (isClosed) await say("Hello");
      const before = meta.shown.length;
      await request.carryOut("Thanks for waiting.");

      expect(await request.chat.view()).toMatchObject({ status: isClosed ? "closed" : "open", flag: null });
      expect(shop.posts()).toMatchObject([{ headers: { "x-email": ANN.email } }]);
      const shown = JSON.stringify(meta.shown.slice(before));
      expect(shown).toMatch(/it is done.*Thanks for waiting/);
      expect(shown).not.toMatch(/RF-77|ORD-1001|249/);
    },
  );

  test("does not tell a phone whose code has lapsed to ask again, when the team has the request again", async () => {
    const smtp = await startSmtp();
    const server = await startTestServer(kind, { smtpUrl: smtp.url });
    const shop = await openRefunds(server, BY_EMAIL);
    const { say, meta } = await connectMeta(server, "whatsapp");
    await say(refundOf());
    await say(ANN.email);
    await say(codeIn(smtp.mails[0]));
    await say("yes");
    const request = await onlyRequest(server);
    await server.advance(2 * HOUR_MS);
    shop.order.returns = 3;
    const before = meta.shown.length;
    expect(await request.carryOut()).toBe("changed");
    expect(JSON.stringify(meta.shown.slice(before))).toMatch(/will decide/);
  });

  test.each([false, true])("is spoken on a call, or flagged once that has ended (ended: %s)", async (hasEnded) => {
    const server = await startTestServer(kind, { publicUrl: PUBLIC_URL });
    await openRefunds(server);
    const call = await (await connectVoice(server)).ring();
    call.say(refundOf());
    await call.listen("press 2");
    call.press("1");
    const request = await onlyRequest(server);
    await call.listen("will decide");
    expect(call.said).not.toMatch(/post the/);
    if (hasEnded) await call.hangUp();
    expect(await request.carryOut()).toBe("sent");
    if (!hasEnded) await call.listen("approved");
    await server.advance(30_000);
    expect((await request.lastSend()).status).toBe(hasEnded ? "failed" : "sent");
    expect((await request.chat.view()).flag).toBe(hasEnded ? "delivery_failed" : null);
  });
});
