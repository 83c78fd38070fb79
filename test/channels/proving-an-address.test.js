import { expect, test } from "vitest";
import { LOOK_UP, openShop } from "../conversations/shop.js";
import { offerNext } from "../support/choices.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { claimsOf, connectMeta, SENDS_IDENTITY } from "./connected.js";

test.each(STORES)("on %s, an address that is picked gets no code, and one that is typed does", async (kind) => {
  const smtp = await startSmtp();
  const server = await startTestServer(kind, { smtpUrl: smtp.url });
  await openShop(server, undefined, {
    get_order: { verified_only: true, headers: { "x-email": "{{visitor.email}}" } },
  });
  const { say } = await connectMeta(server, "instagram");
  await say(LOOK_UP);
  const { config } = await startModel([
    { text: "We have two addresses. [CHOICES: sales@shop.example | press@shop.example]" },
    { text: "Write to us there." },
  ]);
  await server.request("PATCH", "/agents/default", {
    instructions: "Our addresses are sales@shop.example and press@shop.example.",
    model: { provider: config.provider, name: config.model, base_url: config.baseUrl },
  });
  await say("How else can I contact you");
  expect((await say("sales@shop.example")).map(({ text }) => text)).toEqual(["Write to us there."]);
  await say("ada@example.com");
  expect(smtp.mails.map(({ to }) => to)).toEqual([["ada@example.com"]]);
});

async function onWhatsApp(tool, answer) {
  const smtp = await startSmtp();
  const server = await startTestServer("sqlite", { smtpUrl: smtp.url });
  const shop = await openShop(server, answer, { get_order: { verified_only: true, ...tool } });
  const channel = await connectMeta(server, "whatsapp");
  const say = async (text) => (await channel.say(text)).map((shown) => shown.text).join(" ");
  return { ...channel, shop, say, code: () => codeIn(smtp.mails.at(-1)) };
}

test("six digits in a label are no guess at the code, also on an older button", async () => {
  const { say, press, code } = await onWhatsApp({ headers: { "x-email": "{{visitor.email}}" } });
  await say(LOOK_UP);
  await say("ada@example.com");
  offerNext(["Invoice 100200", "Invoice 100300"]);
  await say("Hello");
  for (const label of ["Invoice 100200", "Invoice 100300", "Invoice 100200", "Invoice 100300"])
    await press({ id: `choice:${label}`, title: label });
  expect(await say(code())).toContain("shipped");
});

test.each([
  ["rule", { rules: [{ require: "visitor.email.endsWith('@example.com')", message: "Only for our staff." }] }],
  [
    "value",
    {
      parameters: [
        { name: "order_id", description: "Like ORD-1000" },
        { name: "buyer", value: "visitor.email" },
      ],
    },
  ],
])("a %s that reads visitor.email asks somebody with only a number for an address", async (_, tool) => {
  const { say, code, shop } = await onWhatsApp({ headers: { "x-phone": "{{visitor.phone}}" }, ...tool });
  expect([await say(LOOK_UP), shop.requests]).toEqual([
    expect.stringMatching(/^I need to know.*your email address/),
    [],
  ]);
  await say("ada@example.com");
  expect(await say(code())).toContain("shipped");
});

test("an API's 403 to an identity with only a number asks for an address, and with both it is a failure", async () => {
  const answer = (sent) => (claimsOf(sent).email && sent.url.endsWith("4821") ? undefined : { status: 403, json: {} });
  const { say, code } = await onWhatsApp(SENDS_IDENTITY, answer);
  expect(await say(LOOK_UP)).toMatch(/^I need to know.*your email address/);
  await say("ada@example.com");
  expect(await say(code())).toContain("shipped");
  expect(await say("What is the status of order ORD-7733?")).toContain("couldn't get that information");
});
