import { describe, expect, test } from "vitest";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { converse, eventually, gate, joined, LOOK_UP, openShop } from "./shop.js";

describe.each(STORES)("messages on %s", (kind) => {
  test("a message is answered, and both are kept with the trace", async () => {
    const server = await startTestServer(kind);
    await openShop(server);
    const chat = await converse(server);
    const reply = await chat.say(LOOK_UP);
    expect(reply).toMatchObject({ card: { title: "ORD-4821", subtitle: "shipped" }, text_beside_card: "" });
    expect(reply.calls ?? reply.trace).toBeUndefined();
    expect(await chat.messages()).toMatchObject([
      { seq: 1, role: "user", text: LOOK_UP },
      { seq: 2, role: "assistant", text: reply.text, card: reply.card, turn_id: reply.turn_id },
    ]);
    const { trace } = (await server.request("GET", `${chat.path}/turns/${reply.turn_id}`)).body;
    expect(trace.calls).toMatchObject([{ tool: "get_order", status: 200 }]);
    const first = (await server.request("GET", `${chat.path}/messages?limit=1`)).body;
    const second = (await server.request("GET", `${chat.path}/messages?cursor=${first.next}`)).body;
    expect([first.data[0].seq, second.data[0].seq, second.next]).toEqual([1, 2, null]);
  });

  test("a stream shows the call while it runs, and a repeat streams the same again", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    const shop = await openShop(server, held.pass);
    const chat = await converse(server);
    const stream = await chat.stream({ id: "m1", text: LOOK_UP });
    await eventually(() => expect(stream.of("call_started")).toHaveLength(1));
    held.open();
    await stream.ended;
    const types = stream.events.map(({ type }) => type);
    expect(types).toEqual(["turn_started", "call_started", "call_ended", "card", "text", "done"]);
    expect(stream.text()).toBe(stream.events.at(-1).reply.text);
    const again = await chat.stream({ id: "m1", text: LOOK_UP });
    await again.ended;
    expect([again.events, shop.requests.length]).toEqual([stream.events, 1]);
  });

  test("one id is one message, and another text under it is refused", async () => {
    const server = await startTestServer(kind);
    const shop = await openShop(server);
    const chat = await converse(server);
    const replies = await Promise.all([1, 2, 3, 4].map(() => chat.say(LOOK_UP, { id: "m1" })));
    expect(new Set(replies.map(({ turn_id }) => turn_id)).size).toBe(1);
    expect([shop.requests.length, (await chat.messages()).length]).toEqual([1, 2]);
    expect((await chat.send({ id: "m1", text: "Hello" })).body.code).toBe("id_taken");
  });

  test("turns run in the order of their messages, also when the sender has gone", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    const shop = await openShop(server, held.pass);
    const chat = await converse(server);
    const orders = ["ORD-1111", "ORD-2222", "ORD-3333"];
    for (const order of orders) (await chat.stream({ text: `What is the status of order ${order}?` })).close();
    await held.reached;
    expect([shop.requests.length, (await chat.messages()).length]).toEqual([1, 3]);
    held.open();
    await eventually(async () => expect(await chat.messages()).toHaveLength(6));
    expect(shop.requests.map(({ url }) => url.slice(-8))).toEqual(orders);
  });

  test("a follower resumes from its number with nothing lost or doubled", async () => {
    const server = await startTestServer(kind);
    const chat = await converse(server);
    await chat.say("Hello");
    const stream = await chat.follow("?after=0", { "last-event-id": "1" });
    const ahead = await chat.follow("?after=99");
    await chat.say("Thanks");
    await chat.act("replies", { text: "Ada here." });
    await eventually(() => expect(stream.of("status").map(({ status }) => status)).toEqual(["open", "taken"]));
    expect([stream.ids, stream.text()]).toEqual([[2, 3, 4, 5], "You're welcome!"]);
    await eventually(() => expect(ahead.ids).toEqual([3, 4, 5]));
    await server.request("DELETE", chat.path);
    await stream.ended;
    expect(stream.events.at(-1)).toEqual({ type: "deleted" });
  });

  test("bad input is refused by field and leaves nothing; odd text is kept as it is", async () => {
    const server = await startTestServer(kind, { limits: { message_characters: 20 } });
    const chat = await converse(server);
    const confirm = { id: "x", approved: true };
    for (const body of [{}, { text: " \n" }, { text: "x".repeat(21) }, { text: "Hi", confirm }, { text: 5 }]) {
      const { status, body: problem } = await chat.send(body);
      expect([status, problem.issues[0].path]).toEqual([422, "text"]);
    }
    for (const path of [`${chat.path}/messages?cursor=1e30`, `${chat.path}/stream?after=-1`, "/conversations?cursor=x"])
      expect((await server.request("GET", path)).status).toBe(422);
    expect((await server.request("POST", "/conversations", { agent: "nobody" })).body.issues[0].path).toBe("agent");
    expect(await chat.messages()).toEqual([]);
    const odd = ["a\0b", "\ud83d alone", "🌱".repeat(20)];
    for (const text of odd) expect((await chat.send({ text })).status).toBe(200);
    expect((await chat.messages()).filter(({ role }) => role === "user").map(({ text }) => text)).toEqual(odd);
  });

  test("only a caller who may state a visitor writes in their name", async () => {
    const server = await startTestServer(kind);
    const shop = await openShop(server, undefined, {
      get_order: { verified_only: true, query_params: { email: "{{visitor.email}}" } },
    });
    const visitor = { email: "ada@example.com" };
    const editor = await server.as("editor");
    expect((await editor.request("POST", "/conversations", { visitor })).status).toBe(403);
    expect((await (await converse(editor)).say(LOOK_UP)).needsVerification).toBe(true);
    const chat = await converse(server, { visitor });
    expect((await joined(editor, chat.id).send({ text: LOOK_UP })).status).toBe(403);
    await chat.say(LOOK_UP);
    expect(shop.requests.map(({ url }) => url)).toEqual(["/orders/ORD-4821?email=ada%40example.com"]);
  });

  test("another workspace finds no such conversation", async () => {
    const server = await startTestServer(kind);
    const chat = await converse(server);
    const { turn_id } = await chat.say("Hello");
    const { request } = await server.otherWorkspace();
    const tries = [
      ...["", "/messages", "/stream", "/check", `/turns/${turn_id}`].map((path) => ["GET", path]),
      ...["/take-over", "/hand-back", "/clear-flag"].map((path) => ["POST", path]),
      ...["/messages", "/replies"].map((path) => ["POST", path, { text: "Hello" }]),
      ["DELETE", ""],
    ];
    for (const [method, path, body] of tries) expect((await request(method, chat.path + path, body)).status).toBe(404);
    expect([(await request("GET", "/conversations")).body.data, (await chat.messages()).length]).toEqual([[], 2]);
  });

  test("the Playground takes any channel and screen, and shows raw results with the trace", async () => {
    const server = await startTestServer(kind);
    await openShop(server, undefined, {
      get_order: { card: undefined, channels: ["email"], scope: "screen", screens: ["orders"] },
    });
    const playing = await converse(server, { channel: "email", playground: true });
    const { trace } = await playing.say("Hello");
    expect(trace.withheld).toEqual([{ tool: "get_order", reason: "screen" }]);
    const reply = await playing.say(LOOK_UP, { screen: "orders" });
    expect(reply.text).toContain("shipped");
    expect(reply.calls[0].result.data.status).toBe("shipped");
    const plain = await converse(server, { channel: "email" });
    expect(JSON.stringify(await plain.say(LOOK_UP, { screen: "orders" }))).not.toContain("shipped");
  });
});
