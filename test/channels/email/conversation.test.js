import { describe, expect, test } from "vitest";
import { CANCEL, joined, LOOK_UP, openShop, PATIENCE, SCAN } from "../../conversations/shop.js";
import { codeIn, startSmtp } from "../../support/smtp.js";
import { STORES } from "../../support/stores.js";
import { claimsOf, SENDS_IDENTITY } from "../connected.js";
import { openDesk, SECRET, startMailServer } from "./desk.js";
import { ADA, HELP, lookupText, mail, multipart, replyTo, signed, withHeader } from "./mail.js";

const asking = (text, headers) => mail(text, { Subject: text, ...headers });

async function open(kind, { answer, changes = {}, ...options } = {}) {
  const server = await startMailServer(kind, options);
  const tools = ["get_order", "cancel_order", "run_security_scan"];
  const ticked = tools.map((name) => [name, { channels: ["email"], ...changes[name] }]);
  return { server, shop: await openShop(server, answer, Object.fromEntries(ticked)), desk: await openDesk(server) };
}

describe.each(STORES)("email on %s", (kind) => {
  test("five deliveries get one answer, in the thread, to the From address alone", async () => {
    const { desk, shop } = await open(kind, { answer: () => ({ json: { id: "ORD-4821", status: "<b>shipped</b>" } }) });
    const others = { "Reply-To": "eve@other.example", Cc: "eve@other.example" };
    const raw = await signed(asking(LOOK_UP, { "Message-ID": "<first@customer.example>", ...others }));
    await Promise.all([1, 2, 3, 4, 5].map(() => desk.post(raw)));
    const reply = await desk.answer(1);
    expect(reply).toMatchObject({
      recipients: [ADA],
      from: { name: "Shop", address: HELP },
      subject: `Re: ${LOOK_UP}`,
      inReplyTo: "<first@customer.example>",
      text: expect.stringContaining("<b>shipped</b>"),
      html: expect.stringContaining("&#60;b&#62;shipped"),
    });
    expect(reply.raw).toMatch(/^Auto-Submitted: auto-replied/m);

    const next = await desk.ask(await signed(replyTo(reply, "And order ORD-5000?", { References: undefined })));
    await desk.settle();
    const [conversation, ...more] = await desk.conversations();
    expect([next.subject, more, desk.smtp.mails.length]).toEqual([reply.subject, [], 2]);
    expect(conversation.visitor).toMatchObject({ verified: true, email: ADA, identitySource: "email_dmarc" });
    expect((await desk.of(conversation, "messages"))[2].text).toBe("And order ORD-5000?");
    expect(shop.requests.map(({ url }) => url)).toEqual(["/orders/ORD-4821", "/orders/ORD-5000"]);
  });

  test("only a signed yes approves, even hours later, and a forged one spoils nothing", async () => {
    const { server, desk, shop } = await open(kind);
    const summary = await desk.ask(await signed(asking(CANCEL)));
    expect(summary.text).toMatch(/ORD-7733.*Yes \/ No/s);
    await desk.ask(replyTo(summary, "Yes"));
    await desk.ask(await signed(replyTo(summary, "Yes", { From: "eve@other.example" }), "other.example"));
    await desk.ask(await signed(asking("Yes")));
    expect(shop.posts()).toEqual([]);

    await server.advance(20 * 3_600_000);
    const done = await desk.ask(await signed(replyTo(summary, "Yes please\n\nKind regards,\nAda")));
    expect([done.text.trim(), shop.posts().length]).toEqual([expect.stringMatching(/^Done/), 1]);
  });

  test("a member's reply and a late job's result go to the same thread", async () => {
    let poll = PATIENCE;
    const { server, desk } = await open(kind, {
      answer: ({ method }) => (method === "POST" ? { json: { id: "j1" } } : poll),
    });
    const { inReplyTo } = await desk.ask(await signed(asking(SCAN)));
    poll = { json: { status: "complete", grade: "B+" } };
    expect(await desk.answer(2)).toMatchObject({ inReplyTo, text: expect.stringContaining("B+") });

    const { path } = joined(server, (await desk.conversations())[0].id);
    await server.request("POST", `${path}/replies`, { text: "Grace here. **All good.**" });
    const written = await desk.answer(3);
    expect(written).toMatchObject({ inReplyTo, html: expect.stringContaining("<strong>All good.</strong>") });
    expect(written.raw).not.toMatch(/Auto-Submitted/);
  });

  test("each mail from a contact form waits for a person, whose reply goes to its writer", async () => {
    const { server, desk } = await open(kind);
    const form = { From: "Website <www@shop.example>", "Reply-To": ADA, References: "<form@shop.example>" };
    for (const text of [LOOK_UP, "Do you sell moss?"]) await desk.post(mail(text, form));
    await desk.settle();
    const conversations = await desk.conversations();
    const waiting = { flag: "contact_form", visitor: { email: ADA, verified: false } };
    expect(conversations).toMatchObject([waiting, waiting]);
    expect(JSON.stringify(await desk.of(conversations[0], "messages"))).toContain(`Reply-To (not proven): ${ADA}`);

    await server.request("POST", `${joined(server, conversations[0].id).path}/replies`, { text: "Grace here." });
    expect(await desk.answer(1)).toMatchObject({ recipients: [ADA], text: expect.stringContaining("Grace here.") });
  });

  test("files, broken mail and automatic mail are kept, and get a notice or nothing", async () => {
    const { server, desk } = await open(kind);
    const file = 'Content-Type: application/pdf; name="bill.pdf"\nContent-Transfer-Encoding: base64\n\nAP8BAg==';
    expect((await desk.ask(multipart([file], { Subject: undefined }))).text).toMatch(/only read text/);
    const [conversation] = await desk.conversations();
    const [{ id, name }] = await desk.of(conversation, "attachments");
    const address = `${server.url}/api/v1/conversations/${conversation.id}/attachments/${id}`;
    const download = await fetch(address, { headers: { authorization: `Bearer ${server.key}` } });
    expect([name, [...new Uint8Array(await download.arrayBuffer())]]).toEqual(["bill.pdf", [0, 255, 1, 2]]);

    await desk.post(Buffer.from([0, 255, 254, 10, 10, 0]));
    await desk.post(mail("I am away", { "Auto-Submitted": "auto-replied" }));
    await desk.settle();
    const kept = (await desk.conversations()).map(({ last_message }) => last_message.text).join();
    expect([/original\.eml/.test(kept), /I am away/.test(kept), desk.smtp.mails.length]).toEqual([true, true, 1]);
  });
});

test("a yes in reply to an earlier mail approves nothing", async () => {
  const { desk, shop } = await open();
  const earlier = await desk.ask(await signed(asking(LOOK_UP)));
  await desk.ask(await signed(replyTo(earlier, CANCEL)));
  await desk.ask(await signed(replyTo(earlier, "Yes")));
  expect([shop.posts(), (await desk.conversations()).length]).toEqual([[], 1]);
});

test("approval works through a relay that replaces the Message-ID", async () => {
  const { desk, shop } = await open();
  const summary = await desk.ask(await signed(asking(CANCEL)));
  await desk.ask(await signed(replyTo({ ...summary, messageId: "<0100@relay.example>" }, "Yes")));
  expect(shop.posts().length).toBe(1);
});

test("a sender without DMARC proves an address with a code", async () => {
  const operator = await startSmtp();
  const changes = { get_order: { verified_only: true, owner: "anyone" } };
  const { desk, shop } = await open("sqlite", { smtpUrl: operator.url, changes });
  await desk.post(asking(LOOK_UP));
  await desk.settle();
  const latest = () => desk.answer(desk.smtp.mails.length);
  await desk.ask(replyTo(await latest(), ADA));
  await desk.settle();
  expect([shop.requests, operator.mails.map(({ to }) => to)]).toEqual([[], [[ADA]]]);

  await desk.ask(replyTo(await latest(), codeIn(operator.mails[0])));
  await desk.settle();
  expect((await latest()).text).toContain("shipped");
  expect((await desk.conversations())[0].visitor).toMatchObject({ verified: true, identitySource: "email_otp" });
});

test("HTML-only mail is answered, and a tool that is not ticked for email is not used", async () => {
  const { desk, shop } = await open("sqlite", { changes: { cancel_order: { channels: ["website"] } } });
  const html = (text) => mail(`<p>${text}</p>`, { Subject: undefined, "Content-Type": "text/html" });
  expect((await desk.ask(html(LOOK_UP))).text).toContain("shipped");
  expect([(await desk.ask(html(CANCEL))).text, shop.posts()]).toEqual([expect.not.stringMatching(/confirm/), []]);
});

test("a refused mail is tried again, and each bounce flags its conversation", async () => {
  const { server, desk } = await open();
  desk.smtp.refusing = true;
  await desk.post(asking(LOOK_UP));
  await desk.settle();
  const [conversation] = await desk.conversations();
  expect(await desk.of(conversation, "sends")).toMatchObject([
    { status: "queued", error: expect.stringMatching(/451/) },
  ]);
  desk.smtp.refusing = false;
  const { messageId } = await desk.answer(1);

  const status = "Content-Type: message/delivery-status\n\nAction: failed\nDiagnostic-Code: smtp; 550 Mailbox full";
  const returned = `Content-Type: text/rfc822-headers\n\nMessage-ID: ${messageId}`;
  async function bounce() {
    await desk.post(multipart([status, returned], { From: "mailer-daemon@shop.example" }, "report"));
    await desk.settle();
    const [send] = await desk.of(conversation, "sends");
    expect(send).toMatchObject({ status: "failed", error: expect.stringMatching(/full/) });
    return send;
  }
  const { id } = await bounce();
  expect(await desk.conversations()).toMatchObject([{ flag: "delivery_failed" }]);
  await server.request("POST", `/conversations/${conversation.id}/sends/${id}/retry`);
  await desk.answer(2);
  await bounce();
});

test("a loop with an unmarked responder ends, without silencing the real sender", async () => {
  const { desk } = await open("sqlite", { limits: { sender_mails_per_hour: 2 } });
  for (let round = 0; round < 4; round++) await desk.post(mail("Thank you for your message"));
  await desk.settle();
  expect(desk.smtp.mails.length).toBe(2);
  expect((await desk.ask(await signed(asking(LOOK_UP)))).text).toContain("shipped");
});

test("the webhook takes only raw mail, with its secret, within the limit", async () => {
  const { desk } = await open("sqlite", { limits: { mail_bytes: 2000 } });
  const basic = { authorization: `Basic ${btoa(`any:${SECRET}`)}` };
  const answers = await Promise.all([
    desk.post(mail("One"), {}),
    desk.post(mail("Two"), { authorization: "Bearer wrong" }),
    desk.post("{}", { ...basic, "content-type": "application/json" }),
    desk.post(mail("x".repeat(2000))),
    desk.post(mail("Five"), basic),
  ]);
  await desk.settle();
  expect([...answers.map(({ status }) => status), (await desk.conversations()).length]).toEqual([
    401, 401, 415, 413, 200, 1,
  ]);
});

test("the identity token says verified only for a signed mail", async () => {
  const { desk, shop } = await open("sqlite", { changes: { get_order: SENDS_IDENTITY } });
  const verdict = "Authentication-Results: mx.shop.example; dmarc=pass header.from=customer.example";
  await desk.ask(await signed(asking(LOOK_UP)));
  await desk.ask(withHeader(verdict, asking(LOOK_UP)));
  const [proven, forged] = shop.requests.map(claimsOf);
  expect(proven).toMatchObject({ verified: true, email: ADA, identitySource: "email_dmarc", channel: "email" });
  expect([forged.verified, forged.sub === proven.sub]).toEqual([false, false]);
});

test("three quick mails in a thread get one answer", async () => {
  const start = Date.now();
  let passed = 0;
  const { server, desk } = await open("sqlite", { runtime: { now: () => start + passed } });
  const [first, Subject] = ["<first@customer.example>", "Order"];
  await desk.post(mail("Hi", { Subject, "Message-ID": first }));
  for (const text of ["What is the status of my order?", "It is ORD-4821"])
    await desk.post(mail(text, { Subject, "In-Reply-To": first }));
  await server.advance(0);
  passed += 5000;
  await desk.settle();
  expect([(await desk.answer(1)).text, desk.smtp.mails.length]).toEqual([expect.stringContaining("shipped"), 1]);
});

test("a mail that comes again once DNS is back gets no second answer", async () => {
  let lookUp = () => lookupText("broken.example");
  const { desk } = await open("sqlite", { runtime: { lookupText: (name) => lookUp(name) } });
  const raw = await signed(asking(LOOK_UP));
  await desk.ask(raw);
  lookUp = lookupText;
  await desk.post(raw);
  await desk.settle();
  expect([desk.smtp.mails.length, (await desk.conversations()).length]).toEqual([1, 1]);
});
