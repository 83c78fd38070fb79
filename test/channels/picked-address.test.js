import { expect, test } from "vitest";
import { LOOK_UP, openShop } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { connectMeta } from "./connected.js";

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
