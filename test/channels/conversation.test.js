import { describe, expect, test } from "vitest";
import { CANCEL, count, eventually, gate, LOOK_UP, openShop, PATIENCE, SCAN } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { claimsOf, connectMeta, SENDS_IDENTITY } from "./connected.js";

const DAY_MS = 86_400_000;
const CASES = STORES.flatMap((store) => ["whatsapp", "instagram"].map((kind) => [kind, store]));

describe.each(CASES)("a conversation on %s, on %s", (kind, store) => {
  async function open(answer, changes, options) {
    const server = await startTestServer(store, options);
    return { server, shop: await openShop(server, answer, changes), ...(await connectMeta(server, kind)) };
  }

  test("five deliveries of a webhook get one answer, and so does another 29 days later", async () => {
    const { server, shop, post, wire, settle, deliver, inbox } = await open();
    const webhook = wire.text(LOOK_UP);
    expect(await Promise.all(Array.from({ length: 5 }, () => post(webhook)))).toEqual(Array(5).fill(200));
    const title = kind === "whatsapp" ? "*ORD-4821*" : "ORD-4821";
    expect((await settle()).map(({ text }) => text)).toEqual([`${title}\nshipped`]);
    await server.advance(29 * DAY_MS);
    expect(await deliver(webhook)).toEqual([]);
    expect([shop.requests.length, (await (await inbox()).messages()).length]).toEqual([1, 2]);
    await server.advance(2 * DAY_MS);
    expect(await count(server, "channel_events")).toBe(0);
  });

  test("three quick messages get one answer", async () => {
    const start = Date.now();
    let passed = 0;
    const { server, shop, post, wire, settle, inbox } = await open(
      undefined,
      {},
      { runtime: { now: () => start + passed } },
    );
    for (const text of ["Hi", "What is the status of my order?", "It is ORD-4821"]) {
      await post(wire.text(text));
      await server.advance(0);
      passed += 1500;
    }
    passed += 2000;
    expect((await settle()).map(({ text }) => text)).toEqual([expect.stringContaining("shipped")]);
    expect(shop.requests.map(({ url }) => url)).toEqual(["/orders/ORD-4821"]);
    expect((await (await inbox()).messages()).map(({ role }) => role)).toEqual(["user", "user", "user", "assistant"]);
  });

  test("a write waits for its button, and two presses send it once", async () => {
    const { shop, say, press } = await open();
    const [declined] = await say(CANCEL);
    await press(declined.buttons[1]);
    await press(declined.buttons[0]);
    expect(shop.posts()).toEqual([]);
    const [{ text, buttons }] = await say(CANCEL);
    expect([text, ...buttons.map(({ title }) => title)]).toEqual([expect.stringContaining("ORD-7733"), "Yes", "No"]);
    expect((await press(buttons[0]))[0].text).toMatch(/^Done/);
    expect((await press(buttons[0]))[0].text).toMatch(/no longer open/);
    expect(shop.posts().map(({ url }) => url)).toEqual(["/orders/ORD-7733/cancel"]);
  });

  test("a written yes approves only a request that had been sent", async () => {
    const { shop, meta, say } = await open();
    meta.intercept = () => ({ status: 400, json: {} });
    await say(CANCEL);
    meta.intercept = () => {};
    await say("yes");
    expect(shop.posts()).toEqual([]);
    await say(CANCEL);
    await say("yes");
    expect(shop.posts()).toHaveLength(1);
  });

  test("messages that name no sender are kept apart, and nothing is sent to nobody", async () => {
    const { meta, wire, deliver, settle, conversations, inbox } = await open();
    for (const text of ["One", "Two"]) await deliver(wire.fromNobody(text));
    expect((await conversations()).map(({ last_message }) => last_message.text)).toEqual(["Two", "One"]);
    await (await inbox()).act("replies", { text: "Who is this?" });
    await settle();
    expect(await (await inbox()).sends()).toMatchObject([{ status: "failed", error: expect.stringMatching(/sender/) }]);
    expect(meta.sends()).toEqual([]);
  });

  test("a tool is offered only where its channel is ticked", async () => {
    const { shop, say } = await open(undefined, {
      get_order: { channels: ["website"] },
      cancel_order: { channels: [kind] },
    });
    await say(LOOK_UP);
    expect(shop.requests).toEqual([]);
    expect((await say(CANCEL))[0].buttons).toHaveLength(2);
  });

  test("a late job follows up on the channel, and a member replies from the inbox", async () => {
    let poll = PATIENCE;
    const { server, meta, say, settle, inbox } = await open(({ method }) =>
      method === "POST" ? { json: { id: "j1" } } : poll,
    );
    expect((await say(SCAN))[0].text).toMatch(/not finished yet/);
    poll = { json: { status: "complete", grade: "B-plus" } };
    await server.advance(30_000);
    await (await inbox()).act("replies", { text: "Anything **else**?" });
    const bold = kind === "whatsapp" ? "*else*" : "else";
    expect((await settle(1)).map(({ text }) => text)).toEqual([expect.stringContaining("B-plus"), `Anything ${bold}?`]);
    expect(await say("No, thanks")).toEqual([]);
    expect((await (await inbox()).sends()).map(({ status }) => status)).toEqual(meta.shown.map(() => "sent"));
  });

  test("an email code proves an address until 30 idle minutes have passed, and is stored nowhere", async () => {
    const smtp = await startSmtp();
    const needsEmail = { verified_only: true, ...SENDS_IDENTITY, headers: { "x-email": "{{visitor.email}}" } };
    const { server, shop, say, conversations, inbox } = await open(
      undefined,
      { get_order: needsEmail },
      { smtpUrl: smtp.url },
    );
    expect((await say(LOOK_UP)).at(-1).text).toMatch(/your email address/);
    await say("ada@example.com");
    const code = codeIn(smtp.mails[0]);
    expect(shop.requests).toEqual([]);
    expect((await say(code)).at(-1).text).toContain("shipped");
    const claims = { verified: true, email: "ada@example.com", identitySource: "email_otp", channel: kind };
    expect(claimsOf(shop.requests[0])).toMatchObject(claims);
    expect((await (await inbox()).texts()).join()).not.toContain(code);

    await server.advance(31 * 60_000);
    await say(LOOK_UP);
    expect((await conversations()).map(({ status }) => status)).toEqual(["open", "closed"]);
    expect(shop.requests).toHaveLength(1);
  });

  test("a webhook is acknowledged while the model thinks, and a long reply arrives whole", async () => {
    const thinking = gate();
    const words = Array.from(
      { length: 700 },
      (_, index) => `größe${String(index).replace(/\d/g, (digit) => "abcdefghij"[digit])}`,
    );
    const model = await startModel(() => thinking.pass().then(() => ({ text: words.join(" ") })));
    const { server, post, wire, meta } = await open();
    const { provider, baseUrl, model: name } = model.config;
    await server.request("PATCH", "/agents/default", { model: { provider, name, base_url: baseUrl } });
    expect(await post(wire.text("Tell me about your sizes"))).toBe(200);
    await server.advance(0);
    const advanced = server.advance(2000);
    await thinking.reached;
    expect(await post(wire.text("🙂"))).toBe(200);
    thinking.open();
    await advanced;
    await eventually(() => expect(meta.shown.flatMap(({ text }) => text.split(" ")).slice(0, 700)).toEqual(words));
  });
});
