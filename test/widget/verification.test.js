import { describe, expect, test } from "vitest";
import { receiveMessage } from "../../src/workspace/conversations/receive.js";
import { addressIn, codeIn as codeInMessage } from "../../src/workspace/conversations/verification/read-answer.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { ANN, BOB, BOOK, MY_ORDER, openSite } from "./site.js";
import { everythingStored, visitorAt } from "./visitor.js";

const MINUTE = 60_000;
const otherThan = (code) => String((Number(code) + 1) % 1e6).padStart(6, "0");

async function asked(site) {
  const visitor = visitorAt(site);
  await visitor.say(MY_ORDER);
  return visitor;
}

async function verified(site, address = ANN.email) {
  const visitor = await asked(site);
  await visitor.say(await visitor.askForCode(address));
  return visitor;
}

describe.each(STORES)("an email code on %s", (kind) => {
  const open = (more) => openSite((options) => startTestServer(kind, { ...options, ...more }));

  test("proves the address, and the waiting question is then answered unasked", async () => {
    const site = await open();
    const visitor = await asked(site);
    expect(await visitor.last()).toMatch(/What is your email address/);
    const code = await visitor.askForCode("It's Ann@Example.com, thanks");
    expect(site.smtp.mails.map(({ to }) => to)).toEqual([[ANN.email]]);
    expect(site.calls("/orders")).toHaveLength(0);
    expect(await everythingStored(site.server)).not.toMatch(/ann@example/i);

    const { reply } = await visitor.say(`${code.slice(0, 3)} ${code.slice(3)}`, { id: "code" });
    expect(reply.card).toEqual({ title: "ORD-4821", subtitle: "Shipped" });
    expect((await visitor.say(code, { id: "code" })).reply).toEqual(reply);
    expect(site.calls("/orders")).toHaveLength(1);
    const [{ visitor: who }] = await site.conversations();
    expect(who).toEqual({ id: ANN.email, email: ANN.email, verified: true, identitySource: "widget_otp" });
    expect((await everythingStored(site.server)) + site.server.logs.join()).not.toMatch(new RegExp(`\\b${code}\\b`));
  });

  test("allows three tries, even when they come at once", async () => {
    const site = await open();
    const visitor = await asked(site);
    const code = await visitor.askForCode(ANN.email);
    await Promise.all([1, 2, 3].map(() => visitor.post("messages", { text: otherThan(code) })));
    await visitor.say(code);
    expect((await visitor.sees()).filter((text) => /isn't right/.test(text))).toHaveLength(2);
    expect(await visitor.last()).toMatch(/no longer works/);
    expect(site.calls("/orders")).toHaveLength(0);
    expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toBeDefined();
  });

  test("lapses after 30 idle minutes, and the old conversation shows only to the same address proven again", async () => {
    const site = await open();
    const visitor = await verified(site);
    await site.server.advance(29 * MINUTE);
    await visitor.say("Thanks");
    await site.server.advance(29 * MINUTE);
    expect(await visitor.sees()).toContain("Thanks");
    await site.server.advance(2 * MINUTE);
    expect(await visitor.sees()).toEqual([]);
    expect((await site.conversations())[0].status).toBe("closed");
    expect(await (await verified(site, BOB.email)).sees()).not.toContain("Thanks");
    expect(await (await verified(site)).sees()).toContain("Thanks");
  });

  test("first messages that come at once share one conversation", async () => {
    const site = await open();
    const visitor = visitorAt(site);
    await Promise.all(["Hello", "Hi", "Hey"].map((text) => visitor.post("messages", { text })));
    expect((await site.conversations()).map(({ last_seq }) => last_seq)).toEqual([6]);
  });
});

test("a code is good for ten minutes, for one browser, and for the address that it went to", async () => {
  const site = await openSite();
  const [visitor, other] = [await asked(site), await asked(site)];
  const first = await visitor.askForCode(BOB.email);
  const second = await visitor.askForCode(ANN.email);
  await other.askForCode(ANN.email);
  await visitor.say(first);
  await other.say(second);
  await site.server.advance(10 * MINUTE);
  await visitor.say(second);
  expect(await visitor.last()).toMatch(/no longer works/);
  expect(site.calls("/orders")).toHaveLength(0);
  const question = `Never mind, do you sell article ${otherThan(second)}?`;
  await visitor.say(question);
  expect(await visitor.sees()).toContain(question);
});

test.each(["code{}", "{}thanks", "Code-{}", "#{}", "ann@example.com{}"])(
  "%s verifies, and is not stored",
  async (form) => {
    const site = await openSite();
    const visitor = await asked(site);
    const code = await visitor.askForCode(ANN.email);
    expect((await visitor.say(form.replace("{}", code))).reply.card).toMatchObject({ title: "ORD-4821" });
    await visitor.say(`Did you get it? x${code}x`);
    expect((await visitor.sees()).join()).not.toContain(code);
  },
);

test("six digits in an order number stay in the message, but are no free guess", async () => {
  const site = await openSite();
  const visitor = await asked(site);
  const code = await visitor.askForCode(ANN.email);
  for (let count = 0; count < 3; count++) await visitor.say(`Hello A${otherThan(code)} B${code}`);
  expect(await visitor.sees()).toContain(`Hello A${otherThan(code)} B••••••`);
  await visitor.say(code);
  expect(await visitor.last()).toMatch(/no longer works/);
});

test("neither one visitor nor many can flood a mailbox", async () => {
  const site = await openSite();
  const one = await asked(site);
  for (let count = 0; count < 7; count++) await one.askForCode(`person${count}@example.com`);
  expect(site.smtp.mails).toHaveLength(5);
  expect(await one.last()).toMatch(/Too many codes/);
  for (let count = 0; count < 7; count++) await (await asked(site)).askForCode(`A.nn+${count}@example.com`);
  expect(site.smtp.mails).toHaveLength(10);
});

test("a mail server that refuses is told of, and another try works", async () => {
  const site = await openSite();
  const visitor = await asked(site);
  site.smtp.refusing = true;
  await visitor.askForCode(ANN.email);
  expect(await visitor.last()).toMatch(/couldn't send the code/);
  site.smtp.refusing = false;
  expect((await visitor.say(await visitor.askForCode(ANN.email))).reply.card).toBeDefined();
});

test("with no mail server, the visitor and the owner are told", async () => {
  const site = await openSite(() => startTestServer());
  expect(await (await asked(site)).last()).toMatch(/can't verify you/);
  expect(await site.save("GET", "/website")).toMatchObject({ email_verification: false, has_identity_secret: true });
});

test("an approval does not outlive the proof", async () => {
  const site = await openSite();
  const visitor = visitorAt(site, { token: site.sign(ANN, "2m") });
  const { confirmation } = (await visitor.say(BOOK)).reply;
  await site.server.advance(3 * MINUTE);
  visitor.token = site.sign(ANN);
  const { reply } = await visitor.post("messages", { confirm: { id: confirmation.id, approved: true } });
  expect(reply.text).toMatch(/no longer open/);
  expect(site.calls("/bookings")).toHaveLength(0);
});

describe("on another channel", () => {
  async function sender(site, channel, visitor) {
    const { id: agentId } = await site.save("GET", "/agents/default");
    const arrival = { workspaceId: site.server.workspaceId, agentId, channel, key: "sender", visitor };
    const say = async (text) => {
      const { conversationId } = await receiveMessage(site.server.services, arrival, { text });
      await site.server.advance(0);
      await site.server.advance(0);
      return site.save("GET", `/conversations/${conversationId}`);
    };
    return { arrival, say };
  }

  test("no model reads the code, even quoted in a mail or sent again", async () => {
    const site = await openSite();
    const { say } = await sender(site, "email");
    await say(MY_ORDER);
    await say(
      `Hello,\n\n${ANN.email}\n\nAnn, sales@work.example\n\n> What is your email address? Write to help@shop.example`,
    );
    const code = codeIn(site.smtp.mails[0]);
    const model = await startModel([{ text: "I see." }]);
    const config = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
    await site.save("PATCH", "/agents/default", { model: config });
    await say(`What is this about?\n\n> ${code}`);
    expect((await say(`Here it is: ${code}.`)).visitor).toMatchObject({
      email: ANN.email,
      identitySource: "email_otp",
    });
    await say(`Did you get ${code}, and is parcel ${otherThan(code)} on its way?`);
    const read = JSON.stringify(model.prompts);
    expect(read).toContain("What is this about?");
    expect(read).toContain(otherThan(code));
    expect(read + (await everythingStored(site.server))).not.toMatch(new RegExp(`\\b${code}\\b`));
  });

  test("a proven phone gains an address and keeps its conversation, until the channel's proof changes", async () => {
    const site = await openSite();
    const phone = { id: "+4915112345678", phone: "+4915112345678", verified: true, identitySource: "whatsapp" };
    const { arrival, say } = await sender(site, "whatsapp", phone);
    const { id } = await say(MY_ORDER);
    await say(ANN.email);
    const after = await say(codeIn(site.smtp.mails[0]));
    expect(after).toMatchObject({ id, visitor: { id: phone.id, phone: phone.phone, email: ANN.email } });
    expect(after.last_message.text).toMatch(/Shipped/);
    arrival.visitor = undefined;
    expect((await say("Hello")).visitor.verified).toBe(false);
    expect((await site.save("GET", `/conversations/${id}`)).status).toBe("closed");
  });
});

test.each([
  ["012345", "012345"],
  ["My code is 123-456.", "123456"],
  ["1 2 3 4 5 6", "123456"],
  ["1, 2, 3, 4, 5, 6.", "123456"],
  ["१२३४५६", "123456"],
  ["Where is ORD-123456?", undefined],
  ["123456 10 minutes", "123456"],
  ["123456@qq.com", undefined],
  ["1234567", "1234567"],
  ["Parcel 1234567", undefined],
  ["Call +49 151 123 456", undefined],
])("the code in %j is %j", (text, code) => expect(codeInMessage(text, "whatsapp")).toBe(code));

test.each([
  [" <Ann@Example.com>. ", "ann@example.com"],
  ["Sorry, I had to look it up, but I think that I ordered with ann@example.com last week.", "ann@example.com"],
  ["ann@example.com, bob@example.com", undefined],
  ["Never mind that, can I write to sales@example.com if I want to order two hundred ferns?", undefined],
])("the address in %j is %j", (text, address) => expect(addressIn(text, "whatsapp")).toBe(address));
