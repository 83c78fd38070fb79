import { describe, expect, test, vi } from "vitest";
import { countOverdue, TaskLeases } from "../../src/store/task-leases.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

const wake = (store, id, at) => store.transaction((tx) => store.scheduler.wake(tx, "work", id, at));

async function runDue({ scheduler, advance }, ms = 0) {
  await scheduler.idle();
  advance(ms);
  await scheduler.sweep();
  await scheduler.idle();
}

async function working(location, handler, limit) {
  const store = await openTestStore(location);
  store.scheduler.handle("work", handler, limit);
  await store.scheduler.start();
  return store;
}

function gate() {
  const held = {};
  held.passed = new Promise((resolve) => (held.open = resolve));
  return held;
}

describe.each(STORES)("tasks on %s", (kind) => {
  test("a task runs when it is due, again when it asks to, and then no more", async () => {
    const runs = [];
    const store = await working(await emptyStore(kind), async (id) =>
      runs.push(id) < 2 ? store.now() + 100_000 : undefined,
    );
    await wake(store, "a", store.now() + 100_000);
    const seen = [];
    for (const ms of [0, 100_000, 100_000, 100_000]) seen.push(await runDue(store, ms).then(() => runs.length));
    expect(seen).toEqual([0, 1, 2, 2]);
  });

  test("a task that was woken in a failed transaction never runs", async () => {
    const handler = vi.fn();
    const store = await working(await emptyStore(kind), handler);
    const failing = store.transaction((tx) => store.scheduler.wake(tx, "work", "a").then(() => Promise.reject("no")));
    await expect(failing).rejects.toBe("no");
    await runDue(store, 60_000);
    expect(handler).not.toHaveBeenCalled();
  });

  test("a task that throws is reported, and tried again after a pause", async () => {
    const handler = vi.fn().mockRejectedValueOnce(new Error("once"));
    const store = await working(await emptyStore(kind), handler);
    await wake(store, "a");
    await runDue(store);
    expect([handler.mock.calls.length, store.errors.map(String)]).toEqual([1, ["Error: once"]]);
    await runDue(store, 5000);
    expect(handler).toHaveBeenCalledTimes(2);
  });

  test("a task that is woken while it runs runs once more, afterwards", async () => {
    const held = gate();
    const handler = vi.fn(() => held.passed);
    const store = await working(await emptyStore(kind), handler);
    await wake(store, "a");
    await vi.waitUntil(() => handler.mock.calls.length > 0, 20_000);
    for (let count = 0; count < 3; count++) await wake(store, "a");
    expect(handler).toHaveBeenCalledTimes(1);
    held.open();
    await runDue(store);
    expect(handler).toHaveBeenCalledTimes(2);
  });

  test("a backlog is worked off, never more at once than the limit", async () => {
    const done = [];
    let running = 0;
    let most = 0;
    async function handler(id) {
      most = Math.max(most, ++running);
      for (let round = 0; round < 10; round++) await new Promise(setImmediate);
      running--;
      done.push(id);
    }
    const store = await working(await emptyStore(kind), handler, 3);
    const ids = Array.from({ length: 30 }, (_, index) => `task${index}`);
    await store.transaction(async (tx) => {
      for (const id of ids) await store.scheduler.wake(tx, "work", id);
    });
    await runDue(store);
    expect(done.toSorted()).toEqual(ids.toSorted());
    expect(most).toBeLessThanOrEqual(3);
  });

  test("a task whose process died is taken over", async () => {
    const location = await emptyStore(kind);
    const dead = await openTestStore(location);
    await wake(dead, "a");
    expect(await countOverdue(dead.db, dead.now())).toEqual([{ kind: "work", count: 1 }]);
    await new TaskLeases(dead.db, dead.now).claim(dead.db, { kind: "work", id: "a" });
    await dead.close();
    const handler = vi.fn();
    await runDue(await working(location, handler), 11_000);
    expect(handler.mock.calls).toEqual([["a"]]);
  });
});

test.runIf(STORES.includes("postgres"))("two servers run each task once between them", async () => {
  const location = await emptyStore("postgres");
  const done = [];
  const stores = await Promise.all([1, 2].map(() => working(location, async (id) => void done.push(id))));
  const ids = Array.from({ length: 20 }, (_, index) => `task${index}`);
  for (const id of ids) await wake(stores[0], id, stores[0].now() + 100_000);
  await Promise.all(stores.map((store) => runDue(store, 200_000)));
  expect(done.toSorted()).toEqual(ids.toSorted());
});
