import { describe, expect, test } from "vitest";
import { textAfter } from "../../src/protocol/turn-text.js";
import { openDesk, startMailServer } from "../channels/email/desk.js";
import { mail, signed } from "../channels/email/mail.js";
import { connectVoice, PUBLIC_URL } from "../channels/voice-twilio.js";
import { startProcess } from "../support/processes.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { everythingStored } from "../widget/visitor.js";
import { breakingModel, brokenModel, FRAGMENT, modelOf } from "./breaking-model.js";
import { openDatabase } from "./outside.js";
import { converse, eventually, LOOK_UP, openShop } from "./shop.js";

const textOf = (events) => events.filter(({ type }) => type.startsWith("text")).reduce(textAfter, "");

async function shopWith(server, model, changes) {
  await openShop(server, undefined, changes);
  await server.request("PATCH", "/agents/default", { model: modelOf(model) });
}

describe.each(STORES)("on %s", (kind) => {
  test("words that broke off are withdrawn from both streams, and never stored or sent again", async () => {
    const server = await startTestServer(kind);
    const model = await breakingModel();
    await shopWith(server, model);
    const chat = await converse(server, { playground: true });
    const follower = await chat.follow();
    await eventually(() => expect(follower.of("status")).toHaveLength(1));
    const message = { id: "first", text: LOOK_UP };
    const stream = await chat.stream(message);
    await eventually(() => expect([stream.text(), follower.text()].join("|")).toMatch(/can return.*\|.*can return/));
    model.breakOff();
    await stream.ended;

    const { reply } = stream.events.at(-1);
    expect(reply.text).toContain("shipped");
    expect(stream.of("text_withdrawn")).toHaveLength(1);
    expect(textOf(stream.events)).toBe(reply.text);
    await eventually(() => expect(follower.of("message").at(-1).message.text).toBe(reply.text));

    const again = await chat.stream(message);
    await again.ended;
    expect([again.text(), again.of("text_withdrawn")]).toEqual([reply.text, []]);
    expect(await everythingStored(server)).not.toContain(FRAGMENT);
  });

  test("half a reply from before a crash is not part of the turn that is run again", async () => {
    const server = await startProcess(kind);
    const database = await openDatabase(server.location);
    await shopWith(server, await breakingModel({ words: ["It has shipped."] }));
    const chat = await converse(server);
    const message = { id: "first", text: LOOK_UP };
    const stream = await chat.stream(message);
    await eventually(() => expect(stream.text()).toContain(FRAGMENT));
    await server.kill();
    await database.skipWaits();
    await server.restart();

    const again = await chat.stream(message);
    await again.ended;
    expect(again.text()).toBe("It has shipped.");
    expect((await chat.messages()).map(({ text }) => text)).toEqual([LOOK_UP, "It has shipped."]);
    expect(JSON.stringify(await database.query("select * from turns"))).not.toContain(FRAGMENT);
  });
});

test("they are not mailed", async () => {
  const server = await startMailServer("sqlite");
  await shopWith(server, await brokenModel(), { get_order: { channels: ["email"] } });
  const reply = await (await openDesk(server)).ask(await signed(mail(LOOK_UP, { Subject: "Order" })));
  expect(reply.text).toContain("shipped");
  expect(reply.text + reply.html).not.toContain(FRAGMENT);
});

test("they are not spoken", async () => {
  const server = await startTestServer("sqlite", { publicUrl: PUBLIC_URL });
  await shopWith(server, await brokenModel());
  const call = await (await connectVoice(server)).ring();
  call.say(LOOK_UP);
  await call.listen("shipped");
  expect(call.said).not.toContain(FRAGMENT);
});
