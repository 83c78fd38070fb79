import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { TURNS_TASK } from "../../src/workspace/conversations/turns/queue.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { converse, count, eventually, gate, LOOK_UP, openShop } from "./shop.js";

const ORIGIN = "https://shop.example";

describe.each(STORES)("a busy server on %s", (kind) => {
  test("refuses messages while turns wait, stores none of them, and takes them again afterwards", async () => {
    const server = await startTestServer(kind);
    const { scheduler, transaction } = server.services.store;
    const agent = await server.request("PATCH", "/agents/default", { widget: { allowed_origins: [ORIGIN] } });
    const chat = await converse(server);
    const fromWidget = () =>
      fetch(`${server.url}/widget/${agent.body.public_id}/messages`, {
        method: "POST",
        headers: { origin: ORIGIN },
        body: JSON.stringify({ session: "a".repeat(64), text: "Hello" }),
      });

    const held = gate();
    scheduler.handle(TURNS_TASK, held.pass, 1);
    for (const id of ["running", "waiting"]) await transaction((tx) => scheduler.wake(tx, TURNS_TASK, id));
    await held.reached;
    const [refused, widget] = [await chat.send({ text: "Hello" }), await fromWidget()];
    const [started, inbox] = [await server.request("POST", "/conversations", {}), await chat.view()];
    held.open();

    expect([refused.status, refused.body.code, refused.headers.get("retry-after")]).toEqual([503, "overloaded", "1"]);
    expect([widget.status, started.status, inbox.id]).toEqual([503, 503, chat.id]);
    expect(await count(server, "messages")).toBe(0);
    await scheduler.idle();
    expect((await server.request("POST", "/conversations", {})).status).toBe(201);
  });

  test("counts the tasks that have yet to begin", async () => {
    const { scheduler, transaction } = (await startTestServer(kind)).services.store;
    scheduler.handle("chore", async () => undefined);
    await transaction(async (tx) => {
      for (const id of ["a", "b", "c"]) await scheduler.wake(tx, "chore", id);
    });
    expect(scheduler.waiting("chore")).toBe(3);
    await scheduler.idle();
    expect(scheduler.waiting("chore")).toBe(0);
  });

  test("a task gives way to new connections, but not for ever", async () => {
    const { scheduler, transaction } = (await startTestServer(kind)).services.store;
    let [rounds, begunAfter] = [0, undefined];
    scheduler.handle("chore", async () => {
      begunAfter = rounds;
    });
    await transaction((tx) => scheduler.wake(tx, "chore", "a"));
    for (; begunAfter === undefined; rounds++) {
      scheduler.giveWay();
      await setImmediate();
    }
    expect(begunAfter).toBeGreaterThan(10);
  });

  test("turns that are stuck on an API do not count as waiting", async () => {
    const server = await startTestServer(kind, { limits: { turns_waiting: 4 } });
    const held = gate();
    const shop = await openShop(server, held.pass, { get_order: { timeout_ms: 15_000 } });
    const stuck = [];
    while (stuck.length < 5) {
      stuck.push((await converse(server)).say(LOOK_UP));
      await eventually(() => expect(shop.requests).toHaveLength(stuck.length));
    }
    expect((await (await converse(server)).send({ text: "Hello" })).status).toBe(200);
    held.open();
    await Promise.all(stuck);
  });
});

test("only bookkeeping skips SQLite's wait for the disk, even beside other work and after it fails", async () => {
  const { db, unsynced } = (await startTestServer()).services.store;
  const level = async (through) => (await sql`pragma synchronous`.execute(through)).rows[0].synchronous;
  const [NORMAL, FULL] = [1, 2];
  expect(await Promise.all([unsynced(level), level(db)])).toEqual([NORMAL, FULL]);
  await expect(unsynced(() => Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  expect(await level(db)).toBe(FULL);
});
