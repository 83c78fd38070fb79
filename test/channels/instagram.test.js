import { describe, expect, test } from "vitest";
import { LOOK_UP, openShop } from "../conversations/shop.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { claimsOf, connectMeta, SENDS_IDENTITY } from "./connected.js";
import { instagramEvent, refusal } from "./meta.js";

const DAY_MS = 86_400_000;
const echoOf = ({ id, text }, timestamp = 1_798_900_060_000) =>
  instagramEvent({
    sender: { id: "900" },
    recipient: { id: "77" },
    timestamp,
    message: { mid: id, text, is_echo: true },
  });

describe.each(STORES)("Instagram on %s", (store) => {
  async function open(options) {
    const server = await startTestServer(store, options);
    return { server, ...(await connectMeta(server, "instagram")) };
  }

  test("nobody is verified by writing", async () => {
    const { server, say } = await open();
    const shop = await openShop(server, undefined, { get_order: SENDS_IDENTITY });
    await say(LOOK_UP);
    expect(claimsOf(shop.requests[0])).toMatchObject({ verified: false, channel: "instagram" });
  });

  test("our own echo changes nothing, even before its send is answered or when it never is", async () => {
    const { server, meta, post, say, inbox } = await open();
    meta.afterSend = (shown) => post(echoOf(shown));
    await say("Hello");
    meta.afterSend = (shown, response) => post(echoOf(shown)).then(() => response.destroy());
    await say("Thanks");
    await server.advance(1000);
    const conversation = await inbox();
    expect([(await conversation.view()).status, (await conversation.messages()).length]).toEqual(["open", 4]);
  });

  test("another echo is a person in the Instagram app, who has the conversation until it is handed back", async () => {
    const { deliver, say, inbox } = await open();
    await say("Hello");
    expect(await deliver(echoOf({ id: "m.app", text: "Bo here" }))).toEqual([]);
    expect(await say("Hi Bo")).toEqual([]);
    const conversation = await inbox();
    expect((await conversation.texts()).slice(2)).toEqual(["member: Bo here", "user: Hi Bo"]);
    await conversation.act("hand-back");
    expect(await say("Thanks")).toHaveLength(1);
  });

  test.each(["after", "before"])("an instant reply that arrives %s its message takes nothing over", async (order) => {
    let now = Date.now();
    const { server, post, settle, inbox } = await open({ runtime: { now: () => now } });
    const timestamp = 1_798_900_000_000;
    const events = [
      instagramEvent({ timestamp, message: { text: "Hello" } }),
      echoOf({ id: "m.auto", text: "Thanks for writing!" }, timestamp + 900),
    ];
    for (const event of order === "after" ? events : events.toReversed()) await post(event);
    await server.advance(0);
    now += 2000;
    expect(await settle()).toHaveLength(1);
    const conversation = await inbox();
    expect(await conversation.texts()).toContain("member: Thanks for writing!");
    expect((await conversation.view()).status).toBe("open");
  });

  test("attachments, reactions, deletions and unknown events are kept", async () => {
    const { server, meta, deliver, inbox } = await open();
    const attachments = [{ type: "audio", payload: { url: `${meta.origin}/cdn/story` } }];
    expect(await deliver(instagramEvent({ message: { mid: "m.a", attachments } }))).toHaveLength(1);
    for (const fields of [
      { reaction: { mid: "m.a", action: "react", emoji: "❤" } },
      { message: { mid: "m.a", is_deleted: true } },
      { read: { mid: "m.a" } },
      { referral: { ref: "ad" } },
      { recipient: { id: "901" }, message: { text: "For another account" } },
    ])
      expect(await deliver(instagramEvent(fields))).toEqual([]);
    const conversation = await inbox();
    expect((await conversation.texts()).filter((text) => text.startsWith("user"))).toEqual([
      "user: [Voice note]",
      "user: [Reaction: ❤]",
      "user: [A message was unsent]",
      "user: [An event of type referral]",
    ]);
    const [{ id }] = await conversation.attachments();
    expect((await server.request("GET", `${conversation.path}/attachments/${id}`)).text).toBe("story bytes");
    expect(meta.requests.at(-1).headers.authorization).toBe(undefined);
  });

  test("a closed window is named in the inbox", async () => {
    const { meta, say, inbox } = await open();
    meta.intercept = () => refusal(400, 10, "Sent outside of allowed window", { error_subcode: 2534022 });
    await say("Hello");
    expect(await (await inbox()).sends()).toMatchObject([
      { status: "failed", error: expect.stringMatching(/24 hours/) },
    ]);
  });

  test("the token is renewed after a day and then weekly, and the test knows a wrong account id", async () => {
    const { server, meta, settings, say } = await open();
    const renewals = () => meta.requests.filter(({ url }) => url.startsWith("/refresh")).length;
    for (const [days, expected] of [
      [0, 0],
      [1, 1],
      [6, 1],
      [1, 2],
    ]) {
      await server.advance(days * DAY_MS);
      expect(renewals()).toBe(expected);
    }
    expect(await say("Hello")).toHaveLength(1);
    await server.request("PUT", "/channels/instagram", { api_url: settings.api_url, account_id: "123" });
    const { body } = await server.request("POST", "/channels/instagram/test");
    expect(body).toEqual({ ok: false, detail: expect.stringContaining("account id is 900") });
  });
});
