import { describe, expect, test } from "vitest";
import { countUse } from "../../src/store/rate-limit.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

describe.each(STORES)("on %s", (kind) => {
  test("a task runs when it is due, again when it asks to, and then no more", async () => {
    const { services, advance } = await startTestServer(kind);
    const { scheduler, transaction, now } = services.store;
    const runs = [];
    scheduler.handle("count", async (id) => (runs.push(id) < 2 ? now() + 100_000 : undefined));
    await transaction((tx) => scheduler.wake(tx, "count", "a", now() + 100_000));
    const seen = [];
    for (const ms of [0, 100_000, 100_000, 100_000]) seen.push(await advance(ms).then(() => runs.length));
    expect(seen).toEqual([0, 1, 2, 2]);
  });

  test("an allowance is used up, and comes back with the next window", async () => {
    const { services, request } = await startTestServer(kind);
    const allowance = { key: "a", limit: 2, windowMs: 1000 };
    const waits = [];
    for (const now of [0, 100, 200, 1000]) waits.push(await countUse(services.store.db, allowance, now));
    expect(waits).toEqual([0, 0, 800, 0]);
    expect((await request("GET", "/openapi.json")).body.openapi).toBe("3.1.0");
  });
});
