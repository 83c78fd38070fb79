import { describe, expect, test } from "vitest";
import { AFTER_RESTORE } from "../../src/workspace/maintenance/after-restore.js";
import { count, eventually, gate, LOOK_UP, openShop } from "../conversations/shop.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { connectMeta } from "./connected.js";
import { postSigned, refusal, whatsAppChange } from "./meta.js";

const HOUR_MS = 3_600_000;
const failedReceipt = (id) =>
  whatsAppChange({ statuses: [{ id, status: "failed", errors: [{ code: 131047, title: "Re-engagement message" }] }] });

test.skipIf(!STORES.includes("postgres"))("a webhook that reaches two servers at once gets one answer", async () => {
  const one = await startTestServer("postgres");
  const other = await startTestServer("postgres", { location: one.location });
  const { url, meta, wire, settle, inbox } = await connectMeta(one, "whatsapp");
  const webhook = wire.text("Hello");
  const addresses = [one, other, one, other, one].map((server) => url.replace(one.url, server.url));
  expect(await Promise.all(addresses.map((address) => postSigned(address, webhook)))).toEqual(Array(5).fill(200));
  await eventually(async () => {
    await Promise.all([settle(), other.advance(2000)]);
    expect(await (await inbox()).sends()).toMatchObject([{ status: "sent" }]);
  });
  expect([meta.shown.length, (await (await inbox()).messages()).length]).toEqual([1, 2]);
});

describe.each(STORES)("sending on %s", (store) => {
  async function open(options) {
    const server = await startTestServer(store, options);
    const channel = await connectMeta(server, "whatsapp");
    async function outcome() {
      const conversation = await channel.inbox();
      return { ...(await conversation.sends()).at(-1), flag: (await conversation.view()).flag };
    }
    const retry = async ({ id }) => (await channel.inbox()).act(`sends/${id}/retry`);
    return { server, outcome, retry, ...channel };
  }

  test("a rate limit is waited out, and later messages keep their place", async () => {
    const { server, meta, say, inbox, outcome } = await open();
    meta.intercept = () => refusal(400, 131056, "Pair rate limit hit");
    await say("Hello");
    expect(await outcome()).toMatchObject({ status: "queued", error: expect.stringContaining("131056"), flag: null });
    await (await inbox()).act("replies", { text: "Second" });
    await server.advance(0);
    meta.intercept = () => {};
    await server.advance(HOUR_MS);
    expect(meta.shown.map(({ text }) => text)).toEqual(["Hello! How can I help?", "Second"]);
  });

  test("a vendor that cannot be reached is tried for a while, and then the inbox says so", async () => {
    const refuse = () => Promise.reject(new Error("Nothing is dialled."));
    const { server, say, outcome } = await open({ runtime: { dial: refuse } });
    await say("Hello");
    expect((await outcome()).status).toBe("queued");
    for (let round = 0; round < 6; round++) await server.advance(HOUR_MS);
    expect(await outcome()).toMatchObject({ status: "failed", flag: "delivery_failed" });
  });

  test("an expired token shows on the channel and in the inbox, from where the reply can be sent again", async () => {
    const { server, meta, settings, say, settle, outcome, retry } = await open();
    meta.token = "new-token";
    await say("Hello");
    const failed = await outcome();
    expect(failed).toMatchObject({
      status: "failed",
      flag: "delivery_failed",
      error: expect.stringMatching(/expired/),
    });
    expect(failed.error).not.toContain(settings.access_token);
    expect((await server.request("GET", "/channels/whatsapp")).body.fault).toBe(failed.error);
    await server.request("PUT", "/channels/whatsapp", { ...settings, access_token: meta.token });
    expect((await retry(failed)).status).toBe(200);
    expect(await settle()).toHaveLength(1);
    expect((await retry(failed)).status).toBe(409);
  });

  test.each([
    ["a broken connection", (meta) => (meta.afterSend = (_, response) => response.destroy())],
    ["a server error", (meta) => (meta.intercept = () => refusal(500, 131000, "Something went wrong"))],
    ["an answer without an id", (meta) => (meta.intercept = () => ({ body: "<html>" }))],
  ])("after %s the outcome is unknown, and nothing is sent again", async (_, arrange) => {
    const { server, meta, say, outcome, retry } = await open();
    arrange(meta);
    await say("Hello");
    await server.advance(HOUR_MS);
    expect(await outcome()).toMatchObject({ status: "outcome_unknown", flag: "outcome_unknown" });
    expect([(await retry(await outcome())).status, meta.sends().length]).toEqual([409, 1]);
  });

  test("a failed receipt is flagged, also when it comes before the answer to the send", async () => {
    const { server, meta, post, say, outcome } = await open();
    meta.afterSend = ({ id }) => post(failedReceipt(id));
    await say("Hello");
    await server.advance(1000);
    expect(await outcome()).toMatchObject({
      status: "failed",
      flag: "delivery_failed",
      error: expect.stringMatching(/24 hours/),
    });
  });

  test("of a split message, only the part that did not arrive is sent again", async () => {
    const { meta, say, settle, deliver, inbox, outcome, retry } = await open();
    await say("Hello");
    await (await inbox()).act("replies", { text: ["a", "b", "c"].map((letter) => letter.repeat(4000)).join("\n\n") });
    await deliver(failedReceipt((await settle(1))[1].id));
    await retry(await outcome());
    await settle();
    expect([meta.shown.map(({ text }) => text[0]).join(""), (await outcome()).status]).toEqual(["Habcb", "sent"]);
  });

  test("nothing leaves more than 24 hours after the visitor last wrote", async () => {
    const { server, meta, say, settle, inbox, outcome, retry } = await open();
    await say("Hello");
    await server.advance(24 * HOUR_MS);
    await (await inbox()).act("replies", { text: "Still there?" });
    await settle();
    const late = await outcome();
    expect([late.status, late.error, meta.sends().length]).toEqual(["failed", expect.stringMatching(/24 hours/), 1]);
    await say("Any news?");
    await retry(late);
    expect((await settle(1))[0].text).toBe("Still there?");
  });

  test("an answer that is still waiting when a code's proof lapses is withheld", async () => {
    const smtp = await startSmtp();
    const { server, meta, say, outcome } = await open({ smtpUrl: smtp.url });
    await openShop(server, undefined, {
      get_order: { verified_only: true, headers: { "x-email": "{{visitor.email}}" } },
    });
    await say(LOOK_UP);
    await say("ada@example.com");
    meta.intercept = () => refusal(429, 130429, "Rate limit hit");
    await say(codeIn(smtp.mails[0]));
    meta.intercept = () => {};
    await server.advance(HOUR_MS);
    expect(await outcome()).toMatchObject({ status: "failed", error: expect.stringMatching(/withheld/) });
    expect(JSON.stringify(meta.shown)).not.toContain("shipped");
  });

  test("a restore voids what was waiting to be sent or answered", async () => {
    const { server, meta, say, post, wire, outcome, inbox } = await open({
      limits: { visitor_messages_per_minute: 1 },
    });
    meta.intercept = () => refusal(429, 130429, "Rate limit hit");
    await say("Hello");
    await post(wire.text("Thanks"));
    await server.advance(0);
    for (const step of AFTER_RESTORE) await server.services.store.transaction((tx) => step(tx, Date.now()));
    // A restore suspends every key.
    Object.assign(server, await server.as("owner"));
    meta.intercept = () => {};
    await server.advance(HOUR_MS);
    await server.advance(HOUR_MS);
    expect(await outcome()).toMatchObject({ status: "outcome_unknown", flag: "outcome_unknown" });
    expect([meta.shown, (await (await inbox()).texts()).at(-1)]).toEqual([[], "user: Thanks"]);
  });

  test("erasing a visitor leaves nothing of them, even while a reply is on its way", async () => {
    const { server, meta, say } = await open();
    const sending = gate();
    await say("Hello");
    meta.afterSend = sending.pass;
    const said = say("Thanks");
    await sending.reached;
    expect((await server.request("DELETE", "/visitors/%2B15550100")).body).toEqual({ conversations: 1 });
    sending.open();
    await said;
    for (const table of ["peers", "sends", "sent_parts", "threads"]) expect(await count(server, table)).toBe(0);
    const events = await server.services.store.db.selectFrom("channel_events").selectAll().execute();
    expect(events.map(({ sealed }) => sealed)).toEqual([null, null]);
    expect(server.logs.join()).not.toMatch(/15550100|background work failed/);
  });

  test("a flood from one sender is held back, and none of it is lost", async () => {
    const { server, post, wire, inbox } = await open({ limits: { visitor_messages_per_minute: 2 } });
    for (const text of ["one", "two", "three"]) await post(wire.text(text));
    await server.advance(0);
    const written = async () => (await (await inbox()).texts()).filter((text) => text.startsWith("user"));
    expect(await written()).toEqual(["user: one", "user: two"]);
    await server.advance(60_000);
    await eventually(async () => expect(await written()).toHaveLength(3));
  });
});
