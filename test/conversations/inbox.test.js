import { describe, expect, test } from "vitest";
import { followConversation } from "../../src/workspace/conversations/live/follow.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { addMember, CANCEL, converse, eventually, gate, joined, LOOK_UP, listen, openShop, PERSON } from "./shop.js";

describe.each(STORES)("the inbox on %s", (kind) => {
  test("a visitor gets a person, and the assistant is silent until it is handed back", async () => {
    const server = await startTestServer(kind);
    const shop = await openShop(server);
    const support = await server.as("support");
    const inbox = await listen({ ...server, ...support }, "/conversations/stream");
    const chat = await converse(server);
    const team = joined(support, chat.id);
    const following = await chat.follow();
    expect((await chat.say(PERSON)).handoff).toBe("requested");
    await eventually(() => expect(inbox.events.at(-1).conversation?.status).toBe("waiting"));
    const unanswered = await chat.say(LOOK_UP);
    expect(unanswered).toMatchObject({ text: "", handoff: "silent" });
    await eventually(() => expect(following.of("turn_silent")).toMatchObject([{ turn_id: unanswered.turn_id }]));

    for (const _ of [1, 2]) await team.act("replies", { id: "r1", text: "Ada here." });
    await server.advance(3_600_000);
    expect(await chat.view()).toMatchObject({ status: "taken", member: "support key", last_seq: 4 });
    expect([(await chat.say(LOOK_UP)).handoff, shop.requests]).toEqual(["silent", []]);
    expect((await team.act("hand-back")).body).toMatchObject({ status: "open", member: null });
    expect((await chat.say(LOOK_UP)).card.title).toBe("ORD-4821");
  });

  test("when nobody comes, the assistant says so once and resumes", async () => {
    const server = await startTestServer(kind);
    const chat = await converse(server);
    await chat.say(PERSON);
    await server.advance(280_000);
    expect(await chat.view()).toMatchObject({ status: "waiting", last_seq: 2 });
    await server.advance(21_000);
    await server.advance(60_000);
    expect(await chat.view()).toMatchObject({ status: "open", last_seq: 3, last_message: { role: "assistant" } });
    expect((await chat.say("Thanks")).text).toBe("You're welcome!");
  });

  test("those who can answer are mailed once, without the visitor's words, and not from the Playground", async () => {
    const smtp = await startSmtp();
    const server = await startTestServer(kind, { smtpUrl: smtp.url });
    for (const role of ["owner", "support", "viewer"]) await addMember(server, role);
    await (await converse(server, { playground: true })).say(PERSON);
    smtp.refusing = true;
    await (await converse(server)).say(PERSON);
    await server.advance(0);
    smtp.refusing = false;
    for (const _ of [1, 2]) await server.advance(61_000);
    expect(smtp.mails.flatMap(({ to }) => to).sort()).toEqual(["owner@shop.example", "support@shop.example"]);
    expect(smtp.mails[0].raw).not.toContain(PERSON);
  });

  test.each([
    ["an answer is dropped", (chat) => chat.say(LOOK_UP), ""],
    [
      "a write is still reported",
      async (chat) => (await chat.approve(await chat.say(CANCEL))).body,
      "Done: Cancel order.",
    ],
  ])("when a member steps in during a turn, %s", async (_, talk, text) => {
    const server = await startTestServer(kind);
    const held = gate();
    await openShop(server, held.pass);
    const chat = await converse(server);
    const replying = talk(chat);
    await held.reached;
    await chat.act("take-over");
    held.open();
    expect([(await replying).text, (await chat.view()).status]).toEqual([text, "taken"]);
  });

  test("a follower that is behind gets no draft after the message that replaces it", async () => {
    const server = await startTestServer(kind);
    const chat = await converse(server);
    const { store } = server.services;
    const slow = gate();
    const subscribe = (topic, hear) => store.feed.subscribe(topic, (data) => slow.pass().then(() => hear(data)));
    const types = [];
    const follower = { send: ({ type }) => types.push(type), end() {}, onClose() {} };
    followConversation({ ...store, feed: { subscribe } }, chat.id, 0, follower);
    await chat.say("Hello");
    slow.open();
    await eventually(() => expect(types).toHaveLength(3));
    await chat.act("take-over");
    await eventually(() => expect(types).toEqual(["status", "message", "message", "status"]));
  });

  test("a reader's streams end when their key is revoked, and nobody else's do", async () => {
    const server = await startTestServer(kind);
    const chat = await converse(server);
    const own = await chat.follow();
    const { id, key } = (await server.request("POST", "/keys", { name: "leaving", role: "support" })).body;
    const paths = ["/conversations/stream", `${chat.path}/stream`];
    const streams = await Promise.all(paths.map((path) => listen({ ...server, key }, path)));
    expect(streams.map(({ status }) => status)).toEqual([200, 200]);
    await server.request("DELETE", `/keys/${id}`);
    await Promise.all(streams.map(({ ended }) => ended));
    await chat.say("Hello");
    await eventually(() => expect(own.ids).toEqual([1, 2]));
  });

  test("the list is paged, the latest first, and filtered", async () => {
    const server = await startTestServer(kind);
    const openings = [{ channel: "email" }, { visitor: { id: "ada" } }, { playground: true }];
    const ids = [];
    await converse(server);
    for (const opening of openings) {
      const chat = await converse(server, opening);
      await chat.say(opening.visitor ? PERSON : "Hello");
      await server.advance(1000);
      ids.push(chat.id);
    }
    const list = async (query) => (await server.request("GET", `/conversations?${query}`)).body;
    const idsOf = async (query) => (await list(query)).data.map(({ id }) => id);
    expect(await idsOf("limit=2")).toEqual([ids[2], ids[1]]);
    expect(await idsOf(`cursor=${(await list("limit=2")).next}`)).toEqual([ids[0]]);
    const filters = ["channel=email", "visitor=ada", "origin=playground", "status=waiting"];
    expect((await Promise.all(filters.map(idsOf))).flat()).toEqual([...ids, ids[1]]);
  });
});
