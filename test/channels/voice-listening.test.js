import { describe, expect, test } from "vitest";
import { CANCEL, eventually, joined, LOOK_UP, openShop, PATIENCE, PERSON, SCAN } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";
import { connectMeta } from "./connected.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

const KEYS = "Say no or press 2.";
const WARNING = "end the call in a minute";
const BY_EMAIL = { get_order: { verified_only: true, owner: { path: "email", equals: "{{visitor.email}}" } } };

async function open({ tools, answer, settings, fields } = {}) {
  const smtp = await startSmtp();
  const server = await startTestServer("sqlite", { publicUrl: PUBLIC_URL, smtpUrl: smtp.url });
  const shop = await openShop(server, answer, tools);
  const channel = await connectVoice(server, settings);
  const call = await channel.ring(fields);
  await eventually(() => server.services.store.db.selectFrom("conversations").select("id").executeTakeFirstOrThrow());
  /** Lets this much time pass, and gives what the call then said of it. */
  async function stayQuiet(ms) {
    await call.flush();
    const before = call.said.length;
    await server.advance(ms);
    call.socket.pong();
    for (let trip = 0; trip < 3; trip++) await Promise.race([call.flush(), call.closed]);
    return call.said.slice(before);
  }
  const messages = async () => joined(server, (await channel.conversations())[0].id).messages();
  return { server, smtp, shop, channel, call, stayQuiet, messages };
}

test("an order's number is understood however a recogniser writes it", async () => {
  const { channel, shop } = await open();
  const forms = ["ord 77 33", "7,733", "ORD 7,733", "double seven double three", "double 7 double 3", "O R D, 7 7 3 3"];
  for (const form of forms) {
    const call = await channel.ring();
    call.say(`What is the status of order ${form}?`);
    await call.next("shipped");
    await call.hangUp();
  }
  expect(shop.requests.map(({ url }) => url)).toEqual(forms.map(() => "/orders/ORD-7733"));
});

describe("a dictated address", () => {
  async function dictate() {
    const line = await open({ tools: BY_EMAIL });
    line.call.say(LOOK_UP);
    await line.call.listen("email address");
    line.call.say("ada lovelace at example dot com");
    return line;
  }

  test("is read back, and only the one that the caller agrees to gets a code", async () => {
    const { call, smtp, messages } = await dictate();
    expect(await call.listen(KEYS)).toContain("A, D, A, L, O, V, E, L, A, C, E at example dot com. Is that right?");
    call.say("No, that's wrong.");
    await call.listen("letter by letter");
    call.say("ada king at example dot com");
    await call.listen(KEYS);
    call.say("No, it's ada dot lovelace at example dot com.");
    await call.listen(KEYS);
    call.say("Can you repeat that?");
    expect([await call.listen(KEYS), smtp.mails]).toEqual([expect.stringContaining("A, D, A dot L, O"), []]);
    call.press("1");
    await call.next("keypad");
    expect(smtp.mails.map(({ to }) => to)).toEqual([["ada.lovelace@example.com"]]);
    expect(JSON.stringify(await messages())).not.toMatch(/lovelace|king/i);
  });

  test("is read again after a yes that cut it short", async () => {
    const { call, smtp } = await dictate();
    await call.next(KEYS);
    call.interrupt("I heard: A, D");
    call.say("yes");
    expect([await call.listen(KEYS), smtp.mails]).toEqual([expect.stringContaining("hear this to the end"), []]);
    call.say("Yes, that's right.");
    await call.next("keypad");
    expect(smtp.mails).toMatchObject([{ to: ["adalovelace@example.com"] }]);
  });

  test("is read back too when a tool asks for one", async () => {
    const { server, call, shop } = await open();
    await server.request("POST", "/tools", {
      name: "get_newsletter_status",
      description: "Check whether an address gets the newsletter.",
      url: `${shop.origin}/newsletter`,
      parameters: [{ name: "email", required: true, description: "The email address" }],
      card: { title: "status" },
      verified_only: false,
    });
    call.say("Check my newsletter status");
    await call.listen("email address");
    call.say("ada king at example dot com");
    await call.listen(KEYS);
    call.say("Yes");
    await call.next("shipped");
    expect(shop.requests.map(({ url }) => url)).toEqual(["/newsletter?email=adaking%40example.com"]);
  });

  test("is read back too when a model asks in its own words, and only then", async () => {
    const { server, call } = await open();
    const replies = ["Glad to hear it.", "Which e-mail should we write to?", "Thank you."];
    const { config, requests } = await startModel(replies.map((text) => ({ text })));
    const model = { provider: config.provider, base_url: config.baseUrl, name: config.model };
    await server.request("PATCH", "/agents/default", { model });
    for (const [said, heard] of [
      ["My fern is doing well", replies[0]],
      ["I looked at example dot com for more", "write to?"],
      ["ada king at example dot com", KEYS],
      ["Yes", replies[2]],
    ]) {
      call.say(said);
      await call.listen(heard);
    }
    expect(JSON.stringify(requests.at(-1))).toMatch(/I looked at example dot com.*adaking@example\.com/s);
  });

  test("is dropped when the caller asks for a person instead", async () => {
    const { call, smtp } = await dictate();
    await call.listen(KEYS);
    call.say(`No. ${PERSON}`);
    expect([await call.next("stay on the line"), smtp.mails]).toEqual([expect.not.stringContaining("here"), []]);
  });
});

describe("silence", () => {
  test("gets a warning, then a goodbye, and the call is hung up", async () => {
    const { call, stayQuiet } = await open();
    expect(await stayQuiet(15_000)).toBe("");
    expect(await stayQuiet(16_000)).toContain(WARNING);
    expect(await stayQuiet(40_000)).toBe("");
    expect(await stayQuiet(30_000)).toContain("Goodbye");
    call.speaking("off");
    expect((await call.afterSocket()).verb("Hangup")).toBeDefined();
  });

  test("ends with any word, even during the goodbye", async () => {
    const { call, stayQuiet } = await open();
    await stayQuiet(31_000);
    await stayQuiet(70_000);
    await call.next("Goodbye");
    call.interrupt("I haven't");
    call.say(LOOK_UP);
    await call.listen("shipped");
    expect([await stayQuiet(70_000), call.ending]).toEqual([expect.stringContaining(WARNING), undefined]);
  });

  test("an okay to the warning approves nothing", async () => {
    const { call, shop, stayQuiet } = await open();
    call.say(CANCEL);
    await call.listen(KEYS);
    await stayQuiet(31_000);
    await call.listen(WARNING);
    call.say("Okay");
    await call.listen(KEYS);
    expect(shop.posts()).toEqual([]);
    call.say("Yes");
    await eventually(() => expect(shop.posts()).toHaveLength(1));
  });

  test("is allowed while a job runs", async () => {
    const answer = ({ method }) => (method === "POST" ? { json: { id: "1", status: "running" } } : PATIENCE);
    const { call, stayQuiet } = await open({ answer });
    call.say(SCAN);
    await call.listen("the result");
    expect(await stayQuiet(120_000)).toBe("");
  });

  test("is allowed while the caller looks for a code", async () => {
    const { call, stayQuiet } = await open({ tools: BY_EMAIL });
    for (const [said, heard] of [
      [LOOK_UP, "email address"],
      ["ada at example dot com", KEYS],
      ["yes", "keypad"],
    ]) {
      call.say(said);
      await call.listen(heard);
    }
    expect([await stayQuiet(300_000), await stayQuiet(310_000)]).toEqual(["", expect.stringContaining(WARNING)]);
  });

  test("on hold is long, and still has an end", async () => {
    const { server, call, stayQuiet } = await open();
    await server.request("PATCH", "/agents/default", { handoff: { wait_seconds: 86_400 } });
    call.say(PERSON);
    await call.listen("stay on the line");
    expect([await stayQuiet(1_500_000), await stayQuiet(400_000)]).toEqual(["", expect.stringContaining(WARNING)]);
  });
});

test.each(["the built-in engine", "a model"])(
  "with %s, somebody whose number is proven is asked for an address with no word of a failure",
  async (who) => {
    const fields = { StirVerstat: "TN-Validation-Passed-A" };
    const { server, call, shop } = await open({ tools: BY_EMAIL, settings: { trust_attestation: true }, fields });
    if (who === "a model") {
      const { config } = await startModel([{ tool: "get_order", arguments: { order_id: "ORD-4821" } }]);
      const model = { provider: config.provider, base_url: config.baseUrl, name: config.model };
      await server.request("PATCH", "/agents/default", { model });
    }
    const question = "I have been wondering about ORD-4821, what is the status of that order?";
    call.say(question);
    const spoken = await call.next("email address");
    const whatsapp = await connectMeta({ ...server, request: onLoopback(server) }, "whatsapp");
    const written = (await whatsapp.say(question)).map(({ text }) => text).join(" ");
    for (const said of [spoken, written]) expect(said).toMatch(/^I need to know who you are[^?]*What is your email/);
    expect(shop.requests).toEqual([]);
  },
);

/** The server's public URL is not its real one. */
function onLoopback({ request, url }) {
  return async (...given) => {
    const answer = await request(...given);
    if (answer.body?.webhook_url) answer.body.webhook_url = answer.body.webhook_url.replace(PUBLIC_URL, url);
    return answer;
  };
}
