import { describe, expect, test } from "vitest";
import { voidAfterRestore } from "../../src/workspace/conversations/after-restore.js";
import { pollStoredJob } from "../../src/workspace/conversations/poll-job.js";
import { runNextTurn } from "../../src/workspace/conversations/turns/run.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { CANCEL, converse, count, gate, LOOK_UP, openShop, PATIENCE, SCAN } from "./shop.js";

const rowsOf = ({ services }, table) => services.store.db.selectFrom(table).selectAll().execute();

describe.each(STORES)("writes on %s", (kind) => {
  test("a write is stored with its key before it leaves, and leaves once", async () => {
    const server = await startTestServer(kind);
    let stored;
    const shop = await openShop(server, async () => {
      stored = await rowsOf(server, "writes");
    });
    const chat = await converse(server);
    const asked = await chat.say(CANCEL);
    const clicks = await Promise.all([1, 2, 3].map(() => chat.approve(asked)));
    expect(clicks.map(({ body }) => body.text)).toEqual(Array(3).fill("Done: Cancel order."));
    expect((await chat.approve(asked, { id: "late" })).body.text).toMatch(/no longer open/);
    expect(shop.requests.map(({ headers }) => headers["idempotency-key"])).toEqual([asked.confirmation.id]);
    expect(stored).toMatchObject([{ state: "sending", call: expect.stringContaining(asked.confirmation.id) }]);
  });

  test.each([
    ["another message", (chat) => chat.say("Hello")],
    ["ten minutes", (_, server) => server.advance(601_000)],
    ["a member's visit", (chat) => chat.act("take-over").then(() => chat.act("hand-back"))],
    ["a restore", (_, server) => server.services.store.transaction(voidAfterRestore)],
  ])("an approval is void after %s", async (_, meanwhile) => {
    const server = await startTestServer(kind);
    const shop = await openShop(server);
    const chat = await converse(server);
    const asked = await chat.say(CANCEL);
    await meanwhile(chat, server);
    expect([(await chat.approve(asked)).body.text, shop.requests]).toEqual([
      expect.stringMatching(/no longer open/),
      [],
    ]);
  });

  test("an unknown outcome is flagged until a member clears it", async () => {
    const server = await startTestServer(kind);
    await openShop(server, () => ({ status: 502, json: {} }));
    const chat = await converse(server);
    expect((await chat.approve(await chat.say(CANCEL))).body.text).toMatch(/can't tell whether/);
    expect((await server.request("GET", "/conversations?flagged=true")).body.data).toMatchObject([
      { flag: "outcome_unknown" },
    ]);
    await chat.act("clear-flag");
    expect((await server.request("GET", "/conversations?flagged=true")).body.data).toEqual([]);
  });

  test("an attempt that lost its lease commits nothing", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    await openShop(server, async ({ index }) => (index === 0 ? held.pass() : { json: { id: "second" } }));
    const chat = await converse(server);
    const replying = chat.say(LOOK_UP);
    await held.reached;
    await runNextTurn({ ...server.services }, chat.id);
    held.open();
    await server.advance(0);
    expect((await replying).card.title).toBe("second");
    expect((await chat.messages()).map(({ card }) => card?.title)).toEqual([undefined, "second"]);
  });

  test("a turn that was tried too often says so, and the next is answered", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    await openShop(server, held.pass);
    const chat = await converse(server);
    const replying = chat.say(LOOK_UP);
    await held.reached;
    await server.services.store.transaction(voidAfterRestore);
    held.open();
    expect((await replying).text).toBe("I couldn't get that information.");
    expect([(await chat.view()).flag, (await chat.say("Thanks")).text]).toEqual(["turn_failed", "You're welcome!"]);
  });
});

describe.each(STORES)("jobs on %s", (kind) => {
  async function startScan(changes, more) {
    const server = await startTestServer(kind);
    const api = { poll: { json: { status: "running" } } };
    const answer = ({ method, index }) =>
      method === "POST" ? { json: { id: "j1" } } : index === 1 ? PATIENCE : api.poll;
    const shop = await openShop(server, answer, { run_security_scan: changes });
    const chat = await converse(server);
    const first = await chat.say(SCAN, more);
    const reply = first.confirmation ? (await chat.approve(first)).body : first;
    expect(reply.text).toMatch(/I'll post the result here/);
    const followUps = async () => (await chat.messages()).filter(({ follow_up }) => follow_up);
    return { server, api, shop, chat, followUps, polls: () => shop.requests.length - 2 };
  }
  const DONE = { json: { status: "complete", grade: "B" } };

  test("a job is polled after Retry-After, then every 4 s, and followed up once", async () => {
    const { server, api, followUps, polls } = await startScan({ emits_event: "scanned" });
    await server.advance(15_000);
    expect(polls()).toBe(0);
    await server.advance(5000);
    await server.advance(2000);
    expect(polls()).toBe(1);
    await server.advance(2000);
    expect(polls()).toBe(2);
    api.poll = DONE;
    const [{ id }] = await rowsOf(server, "jobs");
    await Promise.all([pollStoredJob(server.services, id), pollStoredJob(server.services, id), server.advance(4000)]);
    expect(await followUps()).toMatchObject([{ card: { title: "B" }, events: [{ name: "scanned" }] }]);
  });

  test.each([
    [DONE, /^B$/],
    [{ json: { status: "running" } }, /Still not finished/],
    [{ json: { status: "failed" } }, /couldn't get/],
  ])("one found overdue is polled once more: %j", async (poll, said) => {
    const { server, api, followUps, polls } = await startScan();
    api.poll = poll;
    await server.advance(3_600_000);
    await server.advance(4000);
    expect([polls(), await followUps()]).toMatchObject([1, [{ text: expect.stringMatching(said) }]]);
  });

  test("a job keeps its revision and the visitor's token, sealed and only until it ends", async () => {
    const headers = { Authorization: "Bearer {{user}}" };
    const { server, api, shop, followUps } = await startScan({ headers }, { user_token: "marker-user-token" });
    for (const table of ["jobs", "messages", "history", "turns"])
      expect(JSON.stringify(await rowsOf(server, table))).not.toContain("marker-user-token");
    await server.request("PATCH", "/tools/run_security_scan", { card: { title: "status" } });
    api.poll = DONE;
    await server.advance(20_000);
    expect(shop.requests.at(-1).headers.authorization).toBe("Bearer marker-user-token");
    expect(await followUps()).toMatchObject([{ card: { title: "B" } }]);
    expect([await count(server, "jobs"), await count(server, "queued_turns")]).toEqual([0, 0]);
  });

  test("a follow-up leaves an open approval open", async () => {
    const { server, api, chat, followUps } = await startScan();
    const asked = await chat.say(CANCEL);
    api.poll = DONE;
    await server.advance(20_000);
    expect([(await followUps()).length, (await chat.approve(asked)).body.text]).toEqual([1, "Done: Cancel order."]);
  });

  test("a write's job whose tool was deleted has an unknown outcome", async () => {
    const { server, chat, followUps } = await startScan({ effect: "write" });
    await server.request("DELETE", "/tools/run_security_scan");
    await server.advance(20_000);
    expect([(await followUps())[0].text, (await chat.view()).flag]).toEqual([
      expect.stringMatching(/can't tell whether/),
      "outcome_unknown",
    ]);
  });

  test("a job that ends within its turn gets no follow-up", async () => {
    const server = await startTestServer(kind);
    await openShop(server, ({ method }) => (method === "POST" ? { json: { id: "j1" } } : DONE));
    const chat = await converse(server);
    expect((await chat.say(SCAN)).card.title).toBe("B");
    await server.advance(10_000);
    expect([(await chat.messages()).length, await count(server, "jobs")]).toEqual([2, 0]);
  });
});
