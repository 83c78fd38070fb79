import { describe, expect, test } from "vitest";
import { CANCEL, eventually, gate, joined, LOOK_UP, openShop, PATIENCE, PERSON, SCAN } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

const KEYS = "Say no or press 2.";
const AGAIN = "hear this to the end";
const DESK = "+14155550123";

async function onTheLine(kind, { settings, answer, tools, fields, ...options } = {}) {
  const server = await startTestServer(kind, { publicUrl: PUBLIC_URL, ...options });
  const shop = await openShop(server, answer, tools);
  const channel = await connectVoice(server, settings);
  const call = await channel.ring(fields);
  const inbox = async (through = server) => joined(through, (await channel.conversations())[0].id);
  const sends = async () => (await server.request("GET", `${(await inbox()).path}/sends`)).body.data;
  return { server, shop, channel, call, inbox, sends };
}

describe.each(STORES)("a call on %s", (kind) => {
  test("is answered in words, with a filler while the tool runs", async () => {
    const slow = gate();
    const { call, inbox, sends } = await onTheLine(kind, { answer: slow.pass });
    call.say(LOOK_UP);
    await call.next("One moment");
    call.interrupt("One mo");
    await call.flush();
    slow.open();
    await call.next("shipped");
    expect(call.said).toBe("One moment, please. O R D, 4 8 2 1: shipped. ");
    expect(call.frames.at(-1).last).toBe(true);
    expect((await (await inbox()).messages()).map(({ role }) => role)).toEqual(["user", "assistant"]);
    expect(await sends()).toMatchObject([{ status: "sent" }]);
  });

  test("speaks a member's reply while it lasts, and shows a later one as undelivered", async () => {
    const { server, call, inbox, sends } = await onTheLine(kind);
    call.say(PERSON);
    await call.listen("person from the team");
    call.say("Is anybody there?");
    await call.listen("hold the line");
    const conversation = await inbox();
    await conversation.act("replies", { text: "This is **Kim**." });
    await call.listen("This is Kim.");
    await call.hangUp();
    await conversation.act("replies", { text: "One more thing." });
    await server.advance(30_000);
    await eventually(async () =>
      expect((await sends()).map(({ status }) => status)).toEqual(["sent", "sent", "failed"]),
    );
    expect((await sends())[2].error).toMatch(/call had ended/);
    expect((await conversation.view()).flag).toBe("delivery_failed");
  });

  test("moves to another server when its own stops, after the running turn is spoken", async () => {
    const slow = gate();
    const settings = { trust_attestation: true };
    const fields = { StirVerstat: "TN-Validation-Passed-A" };
    const { server, call, shop } = await onTheLine(kind, { answer: slow.pass, settings, fields });
    call.say(LOOK_UP);
    await slow.reached;
    const stopped = server.stop();
    slow.open();
    await call.next("shipped");
    await eventually(() => {
      call.speaking("off");
      expect(call.ending).toMatch(/reconnect/);
    });
    await stopped;

    call.server = await startTestServer(kind, { publicUrl: PUBLIC_URL, location: server.location });
    expect((await call.afterSocket()).verb("ConversationRelay").attribs.welcomeGreeting).toBeUndefined();
    call.say(CANCEL);
    await call.listen(KEYS);
    call.press("1");
    await call.next("Done");
    expect(call.said.match(/shipped/g)).toHaveLength(1);
    expect(shop.posts()).toHaveLength(1);
    const { data } = (await call.server.request("GET", "/conversations")).body;
    expect(data).toMatchObject([{ visitor: { verified: true } }]);
  });
});

describe("an approval", () => {
  async function asked() {
    const line = await onTheLine("sqlite");
    line.call.say(CANCEL);
    return { ...line, summary: await line.call.next(KEYS) };
  }
  const aWhile = ({ server }) => server.advance(20_000);

  test.each([
    ["a spoken yes", (call) => call.say("Yes, please.")],
    ["the key 1, however often it is pressed", (call) => call.press("111")],
  ])("is given by %s", async (_, approve) => {
    const line = await asked();
    expect(line.summary).toContain("O R D, 7 7 3 3");
    await aWhile(line);
    approve(line.call);
    await line.call.next("Done");
    await line.server.advance(0);
    expect(line.shop.posts()).toMatchObject([{ url: "/orders/ORD-7733/cancel" }]);
  });

  test.each([
    ["a spoken no", (call) => call.say("No.")],
    ["the key 2", (call) => call.press("2")],
  ])("is declined by %s, even before its end", async (_, decline) => {
    const { call, shop } = await asked();
    call.interrupt("Please con");
    decline(call);
    await call.next("I won't do that");
    expect(shop.posts()).toEqual([]);
  });

  test.each([
    ["interrupted", async (line) => aWhile(line).then(() => line.call.interrupt("Please confirm: cancel"))],
    ["interrupted at an unknown place", async (line) => aWhile(line).then(() => line.call.interrupt(undefined))],
    ["still being played", async (line) => aWhile(line).then(() => line.call.speaking("on"))],
    ["answered sooner than it can be said", () => {}],
    [
      "asked on a socket that then broke",
      async (line) => {
        await aWhile(line);
        line.call.socket.terminate();
        await line.call.afterSocket();
      },
    ],
  ])("cannot be given when its summary was %s, and is read out again", async (_, cutShort) => {
    const line = await asked();
    const { call, shop } = line;
    await cutShort(line);
    call.say("yes");
    await call.next(AGAIN);
    expect(await call.listen(KEYS)).toContain("O R D, 7 7 3 3");
    expect(shop.posts()).toEqual([]);
    await aWhile(line);
    call.press("1");
    await call.next("Done");
    expect(shop.posts()).toHaveLength(1);
  });

  test.each([
    ["the whole reply", (summary) => summary.slice(0, summary.indexOf(" or press"))],
    ["the last piece", () => "Say yes or"],
  ])("may be given over the hint about keys, when Twilio reports %s", async (_, utterance) => {
    const line = await asked();
    await aWhile(line);
    line.call.interrupt(utterance(line.summary));
    line.call.say("yes");
    expect(await line.call.next("Done")).not.toContain(AGAIN);
  });
});

test("a caller proves an address by dictating it and typing the code, which is never stored", async () => {
  const smtp = await startSmtp();
  const tools = { get_order: { verified_only: true, owner: "anyone" } };
  const { call, shop, inbox, server } = await onTheLine("sqlite", { smtpUrl: smtp.url, tools });
  call.say(LOOK_UP);
  await call.listen("email address");
  call.say("It's a n n dot lee at example dot com.");
  await call.listen(KEYS);
  call.say("Yes.");
  expect(await call.listen("keypad")).toContain("example dot com. It works for 10 minutes.");
  expect(smtp.mails).toMatchObject([{ to: ["ann.lee@example.com"] }]);
  const code = codeIn(smtp.mails[0]);
  const names = "zero one two three four five six seven eight nine".split(" ");
  call.say([...code].map((digit) => names[(Number(digit) + 1) % 10]).join(" "));
  await call.listen("isn't right");
  expect(shop.requests).toEqual([]);
  call.press(`${code.slice(0, 5)}#9*${code}#`);
  await call.listen("shipped");
  const conversation = await inbox();
  expect((await conversation.view()).visitor).toMatchObject({ verified: true, identitySource: "email_otp" });
  expect((await conversation.view()).visitor.phone).toBeUndefined();
  const texts = (await conversation.messages()).filter(({ role }) => role === "user").map(({ text }) => text);
  expect(texts).toEqual([LOOK_UP, "It's a•••@example.com.", "••••••", "••••••"]);

  await server.advance(31 * 60_000);
  call.say(LOOK_UP);
  expect(await call.next("email address")).not.toContain("shipped");
});

test("a number on the keypad is a message", async () => {
  const { call, inbox } = await onTheLine("sqlite");
  call.press("9*4821#");
  await eventually(async () => expect((await (await inbox()).messages())[0].text).toBe("4821"));
});

test("a tool that is not ticked for voice is not called", async () => {
  const { call, shop, sends } = await onTheLine("sqlite", { tools: { get_order: { channels: ["website"] } } });
  call.say(LOOK_UP);
  await eventually(async () => expect(await sends()).toMatchObject([{ status: "sent" }]));
  expect(shop.requests).toEqual([]);
});

test.each([
  ["is spoken while the call lasts", false, "sent"],
  ["shows as undelivered after it", true, "failed"],
])("a late job's result %s", async (_, hangsUp, status) => {
  let isDone = false;
  const answer = ({ method }) => {
    if (method === "POST") return { json: { id: "scan-1", status: "running" } };
    return isDone ? { json: { id: "scan-1", status: "complete", grade: "Excellent" } } : PATIENCE;
  };
  const { server, call, sends } = await onTheLine("sqlite", { answer });
  call.say(SCAN);
  expect(await call.next("the result")).toContain("Stay on the line");
  await eventually(async () => expect(await sends()).toMatchObject([{ status: "sent" }]));
  if (hangsUp) await call.hangUp();
  isDone = true;
  await eventually(async () => {
    if (hangsUp || (await sends()).length < 2) await server.advance(10_000);
    expect((await sends())[1]?.status).toBe(status);
  });
  if (!hangsUp) await call.next("Excellent");
});

test("a request for a person is transferred, and comes back if nobody picks up", async () => {
  const { call, inbox } = await onTheLine("sqlite", { settings: { transfer_number: DESK } });
  async function transferred() {
    call.say(PERSON);
    await call.next("person from the team");
    await eventually(() => {
      call.speaking("off");
      expect(call.ending).toMatch(/transfer/);
    });
    expect((await call.afterSocket()).text).toContain(`<Number>${DESK}</Number>`);
    expect(await (await inbox()).view()).toMatchObject({ status: "taken", member: "Phone transfer" });
  }
  await transferred();
  await call.report("Dial", { DialCallStatus: "no-answer" });
  await call.listen("Nobody from the team is free");
  call.say(LOOK_UP);
  await call.listen("shipped");
  await transferred();
  expect((await call.report("Dial", { DialCallStatus: "completed" })).verb("Hangup")).toBeDefined();
});

test("a model's reply is spoken before it is finished", async () => {
  const model = await startModel([
    {
      text: ["We **open** on 2027-03-", "05. See [our hours](https://shop.example/h). And on most other"],
      ending: "hang",
    },
  ]);
  const { server, call } = await onTheLine("sqlite");
  const { provider, baseUrl, model: name } = model.config;
  const saved = await server.request("PATCH", "/agents/default", {
    model: { provider, base_url: baseUrl, name },
  });
  expect(saved.status, saved.text).toBe(200);
  call.say("When do you open again? I could not read https://shop.example/h");
  expect(await call.next("our hours.")).toBe("We open on March 5, 2027. See our hours. ");
  expect(call.frames.some(({ last }) => last)).toBe(false);
  model.server.closeAllConnections();
});

test.each([
  ["the channel's language", { language: "de-DE" }, "Sagen Sie nein"],
  ["the caller's language, when that is switched on", { any_language: true }, "Sagen Sie nein"],
  ["the channel's language, when it is not", {}, KEYS],
])("a call is held in %s", async (_, settings, hint) => {
  const { call, shop, server } = await onTheLine("sqlite", { settings });
  call.say(CANCEL, "de");
  await call.listen(hint);
  await server.advance(10_000);
  call.press("1");
  await eventually(() => expect(shop.posts()).toHaveLength(1));
});

test("unknown and malformed frames are passed over, and too much is refused aloud", async () => {
  const { call, server, inbox } = await onTheLine("sqlite", {
    settings: { any_language: true },
    limits: { visitor_messages_per_minute: 2 },
  });
  for (const raw of ["", "{", "null", "[]", "7", Buffer.from([0xff, 0]), "[".repeat(100_000)]) call.socket.send(raw);
  for (const type of ["setup", "prompt", "dtmf", "interrupt", "info", "error", "mark", "__proto__"])
    for (const value of [undefined, null, 5, {}])
      call.send({ type, voicePrompt: value, last: true, digit: value, name: value, description: "secret words" });
  call.say("   ");
  call.say("long ".repeat(5000));
  await call.next("couldn't take that in");
  call.say(LOOK_UP, "en-12");
  await call.next("shipped");
  call.say(LOOK_UP);
  await call.next("couldn't take that in");
  expect(await (await inbox()).messages()).toHaveLength(2);
  call.socket.send("x".repeat(300_000));
  expect(await call.closed).toBe(1009);
  expect(server.logs.join("")).not.toMatch(/secret words|"level":(50|"error")/);
});
