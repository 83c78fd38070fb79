import { describe, expect, test } from "vitest";
import { CANCEL, LOOK_UP, openShop } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { claimsOf, connectMeta, SENDS_IDENTITY } from "./connected.js";
import { whatsAppChange, whatsAppMessages } from "./meta.js";

const NO_NUMBER = { from_user_id: "US.42" };
const PHOTO = { type: "image", image: { id: "7", mime_type: "image/jpeg" } };

describe.each(STORES)("WhatsApp on %s", (store) => {
  async function open(changes, options) {
    const server = await startTestServer(store, options);
    const channel = await connectMeta(server, "whatsapp");
    const send = (messages, sender) => channel.deliver(whatsAppMessages(messages, sender));
    return { server, send, shop: await openShop(server, undefined, changes), ...channel };
  }

  test("the number is proven, and a sender without one is answered unverified by user id", async () => {
    const { shop, send, conversations } = await open({ get_order: SENDS_IDENTITY });
    expect((await send([LOOK_UP]))[0].to).toBe("15550100");
    expect((await send([LOOK_UP], { from_user_id: "DE.7" }))[0].to).toBe("DE.7");
    const [proven, unproven] = shop.requests.map(claimsOf);
    expect(proven).toMatchObject({
      verified: true,
      phone: "+15550100",
      identitySource: "whatsapp",
      channel: "whatsapp",
    });
    expect([proven.email, unproven.verified, unproven.phone]).toEqual([undefined, false, undefined]);
    expect((await conversations()).map(({ visitor }) => visitor.name)).toEqual(["Adá 🙂", "Adá 🙂"]);
  });

  test("an approval is void once the number is hidden, and is nobody else's to give", async () => {
    const { shop, send, conversations } = await open();
    const [{ buttons }] = await send([CANCEL]);
    const yes = { type: "interactive", interactive: { type: "button_reply", button_reply: buttons[0] } };
    await send([yes], { from: "15550111", from_user_id: "US.43" });
    expect((await send([yes], NO_NUMBER))[0]).toMatchObject({
      to: "US.42",
      text: expect.stringMatching(/no longer open/),
    });
    expect(shop.posts()).toEqual([]);
    expect((await conversations()).map(({ status }) => status).sort()).toEqual(["closed", "open", "open"]);
  });

  test("a yes that quotes another message approves nothing", async () => {
    const { shop, send } = await open();
    const yesTo = ({ id }) => send([{ type: "text", text: { body: "yes" }, context: { id } }]);
    const [greeting] = await send(["Hello"]);
    await send([CANCEL]);
    await yesTo(greeting);
    expect(shop.posts()).toEqual([]);
    await yesTo((await send([CANCEL]))[0]);
    expect(shop.posts()).toHaveLength(1);
  });

  test("a yes that was written before the request, and delivered after it, approves nothing", async () => {
    const { server, shop, send } = await open();
    const written = (body, secondsAgo) => {
      const timestamp = String(Math.floor(server.services.store.now() / 1000) - secondsAgo);
      return send([{ type: "text", text: { body }, timestamp }]);
    };
    for (const [asked, agreed, posts] of [
      [3600, 3500, 0],
      [0, 20, 0],
      [0, 0, 1],
    ]) {
      await written(CANCEL, asked);
      await written("yes", agreed);
      expect(shop.posts()).toHaveLength(posts);
    }
  });

  test("photos and a voice note get one reply, and a member can download them", async () => {
    const { server, meta, send, inbox } = await open();
    const replies = await send([PHOTO, PHOTO, { type: "audio", audio: { id: "8", voice: true } }]);
    expect(replies.map(({ text }) => text)).toEqual([expect.stringMatching(/only read text/)]);
    const conversation = await inbox();
    expect((await conversation.texts()).slice(0, 3)).toEqual(["user: [Photo]", "user: [Photo]", "user: [Voice note]"]);
    const [photo, , expired] = (await conversation.attachments()).map(
      ({ id }) => `${conversation.path}/attachments/${id}`,
    );
    const file = await server.request("GET", photo);
    expect([file.text, file.headers.get("content-type")]).toEqual(["photo bytes", "application/octet-stream"]);
    expect((await server.request("GET", expired)).body.code).toBe("not_available");
    expect((await (await server.otherWorkspace()).request("GET", photo)).status).toBe(404);

    const elsewhere = await startApi();
    meta.mediaUrl = `${elsewhere.origin}/media/7`;
    expect([(await server.request("GET", photo)).status, elsewhere.requests]).toEqual([502, []]);
  });

  test("a caption, or the question after a photo, is what gets the answer", async () => {
    const { send } = await open();
    for (const messages of [[{ ...PHOTO, image: { id: "7", caption: LOOK_UP } }], [PHOTO, LOOK_UP]])
      expect((await send(messages)).map(({ text }) => text)).toEqual([expect.stringContaining("shipped")]);
  });

  test("whatever else a person sends is kept, and events about other things are acknowledged", async () => {
    const { server, send, deliver, inbox } = await open({}, { limits: { message_characters: 20 } });
    const reaction = { type: "reaction", reaction: { emoji: "👍" } };
    expect(await send([reaction, { type: "hologram", hologram: [1] }, { type: null }])).toEqual([]);
    await send([{ type: "location", location: { latitude: 52.5, longitude: 13.4 } }]);
    await send(["a\0 \ud83d".repeat(9)]);
    const otherNumber = whatsAppMessages(["Hello"]);
    otherNumber.entry[0].changes[0].value.metadata.phone_number_id = "1002";
    const read = whatsAppChange({ statuses: [{ id: "mid.0", status: "read" }] });
    for (const json of [otherNumber, read, whatsAppChange({ event: "VERIFIED" }, "account_update"), { entry: [null] }])
      expect(await deliver(json)).toEqual([]);
    expect(await (await inbox()).texts()).toEqual([
      "user: [Reaction: 👍]",
      "user: [A message of type hologram]",
      "user: [A message of type unknown]",
      "user: [Location: 52.5, 13.4]",
      expect.stringMatching(/only read text/),
      `user: ${"a\0 \ud83d".repeat(9)}`,
      expect.stringMatching(/too long/),
    ]);
    expect(server.logs.join()).not.toContain("failed");
  });

  test("a reply from the WhatsApp Business app takes the conversation over", async () => {
    const { send, deliver, inbox } = await open();
    await send(["Hello"]);
    const echo = { id: "wamid.app", from: "15550199", to: "15550100", type: "text", text: { body: "Bo here" } };
    expect(await deliver(whatsAppChange({ message_echoes: [echo] }, "smb_message_echoes"))).toEqual([]);
    expect(await send([LOOK_UP])).toEqual([]);
    expect((await (await inbox()).texts()).slice(2)).toEqual(["member: Bo here", `user: ${LOOK_UP}`]);
  });
});
