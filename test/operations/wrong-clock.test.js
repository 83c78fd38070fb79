import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newId } from "../../src/store/ids.js";
import { advanceClock, PROOF_MS, SMALL_JUMP_MS } from "../../src/store/trusted-time.js";
import { splicebox } from "../cli/splicebox.js";
import { hookUp } from "../content/content.js";
import { converse, count } from "../conversations/shop.js";
import { dataFolderOf } from "../releases/data-folder.js";
import { browserOn, PASSWORD, setUp } from "../support/members.js";
import { storeVariables } from "../support/processes.js";
import { startTestServer } from "../support/server.js";
import { openTestStore, STORES } from "../support/stores.js";

const DAY_MS = 24 * 3_600_000;
const YEAR_MS = 365 * DAY_MS;
const AGED = ["audit", "call_counts", "conversations", "deliveries", "channel_events", "sessions", "invitations"];

const counts = async (server) =>
  Object.fromEntries(await Promise.all(AGED.map(async (table) => [table, await count(server, table)])));

/** A server that keeps conversations for 30 days, with a row in each table that is emptied by age. */
async function furnished(kind, options) {
  const server = await startTestServer(kind, options);
  const { workspaceId: workspace_id, request, services } = server;
  await request("PATCH", "/workspace", { retention_days: 30 });
  await setUp(server);
  await request("POST", "/invitations", { email: "sam@example.com", role: "viewer" });
  await (await hookUp(server)).fire();
  const event = { id: newId("in"), workspace_id, kind: "email", agent_id: "a", position: "", voided: 0 };
  await services.store.db
    .insertInto("channel_events")
    .values({ ...event, received_at: services.store.now() })
    .execute();
  await server.advance(0);
  // Calls are logged in batches.
  await expect.poll(() => count(server, "call_counts"), { timeout: 10_000 }).toBeGreaterThan(0);
  return server;
}

/** Stops a server, and starts one on its data whose clock is `aheadMs` from the real time. `run` lets time pass. */
async function restarted(kind, server, aheadMs) {
  await server.stop();
  let skew = aheadMs;
  const next = await startTestServer(kind, { location: server.location, runtime: { now: () => Date.now() + skew } });
  const run = (ms) => {
    skew += ms;
    return next.advance(0);
  };
  await run(0);
  return { ...next, run };
}

describe.each(STORES)("on %s", (kind) => {
  test("starts with the clock years ahead delete nothing, and retention works once it is put right", async () => {
    let server = await restarted(kind, await furnished(kind), 0);
    const before = await counts(server);
    expect(Object.values(before)).not.toContain(0);
    for (const years of [9, 9, 20]) {
      server = await restarted(kind, server, years * YEAR_MS);
      await server.run(DAY_MS);
      expect(await counts(server)).toEqual(before);
    }
    expect(server.logs.filter((line) => line.includes("The clock has jumped"))).toHaveLength(1);
    await browserOn(server.url).request("POST", "/session", { email: "ada@example.com", password: PASSWORD });
    await server.request("POST", "/invitations", { email: "cy@example.com", role: "viewer" });
    await (await converse(server)).say("Hello from the future");
    expect(await counts(server)).toMatchObject({ sessions: 2, invitations: 2, conversations: 2 });

    server = await restarted(kind, server, 4 * DAY_MS);
    await server.run(25 * DAY_MS);
    expect(await count(server, "conversations")).toBe(2);
    await server.run(6 * DAY_MS);
    expect(await counts(server)).toMatchObject({ conversations: 0, deliveries: 0, channel_events: 0 });
  });

  test("after a real downtime, old data goes once servers have run for seven days", async () => {
    let server = await restarted(kind, await furnished(kind), 2 * YEAR_MS);
    await server.run(4 * DAY_MS);
    server = await restarted(kind, server, 2 * YEAR_MS + 5 * DAY_MS);
    await (await converse(server)).say("Hello again");
    await server.run(2 * DAY_MS);
    expect(await count(server, "conversations")).toBe(2);
    await server.run(DAY_MS + 1000);
    expect(await counts(server)).toMatchObject({ audit: 0, conversations: 1, deliveries: 0, channel_events: 0 });
  });

  test("a server that was off over a weekend deletes on Monday what has become too old", async () => {
    const friday = await furnished(kind);
    await friday.advance(28 * DAY_MS);
    const monday = await restarted(kind, friday, 31 * DAY_MS);
    expect(await count(monday, "conversations")).toBe(0);
    expect(monday.logs.join()).not.toContain("The clock has jumped");
  });

  test("the operator can confirm the clock, and need not wait", async () => {
    const longAgo = { runtime: { now: () => Date.now() - YEAR_MS } };
    const server = await restarted(kind, await furnished(kind, longAgo), 0);
    expect(await count(server, "conversations")).toBe(1);
    expect(await splicebox(["clock", "confirm"], { env: storeVariables(server.location) })).toMatchObject({ code: 0 });
    await server.run(3_600_000);
    expect(await count(server, "conversations")).toBe(0);
  });

  test("a jump while the server runs deletes nothing, and what it planned is due when the clock is back", async () => {
    const server = await furnished(kind, { runtime: { now: undefined } });
    const { db, trustedTime } = server.services.store;
    const real = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => real() + 9 * YEAR_MS);
    onTestFinished(() => clock.mockRestore());
    await server.advance(0);
    await browserOn(server.url).request("POST", "/session", { email: "ada@example.com", password: "a wrong guess" });
    expect(Object.values(await counts(server))).not.toContain(0);
    const farOff = (table, column) =>
      db
        .selectFrom(table)
        .selectAll()
        .where(column, ">", real() + YEAR_MS)
        .execute();
    expect(await farOff("tasks", "due_at")).not.toEqual([]);

    clock.mockRestore();
    await trustedTime();
    expect([await farOff("tasks", "due_at"), await farOff("rate_limits", "resets_at")]).toEqual([[], []]);
  });

  test("a start with the clock years behind makes no conversation look older", async () => {
    const behind = await restarted(kind, await furnished(kind), -20 * YEAR_MS);
    const server = await restarted(kind, behind, 0);
    await server.run(8 * DAY_MS);
    expect(await count(server, "conversations")).toBe(1);
  });
});

test("the first start on what 0.1.0 wrote deletes nothing when the clock is years ahead", async () => {
  const before = await counts({ services: { store: await openTestStore(await dataFolderOf("0.1.0")) } });
  const runtime = { dial: () => Promise.reject(new Error("offline")), now: () => Date.now() + 50 * YEAR_MS };
  const server = await startTestServer("sqlite", { location: await dataFolderOf("0.1.0"), runtime });
  await server.advance(0);
  const after = await counts(server);
  for (const table of AGED) expect(after[table], table).toBeGreaterThanOrEqual(Math.max(1, before[table]));
});

test("whatever the clock shows for under seven days of running, the trusted time is never ahead of the real one", () => {
  const step = fc.record({
    ran: fc.integer({ min: 0, max: PROOF_MS / 21 }),
    wrongBy: fc.oneof(
      fc.constant(0),
      fc.integer({ min: 30, max: 9000 }).map((days) => days * DAY_MS),
    ),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
      let real = 0;
      let clock = { seen: 0, trusted: 0, unproven: null, unproven_for: 0 };
      for (const { ran, wrongBy } of steps) {
        real += ran;
        clock = advanceClock(clock, real + wrongBy, ran);
        expect(clock.trusted).toBeLessThanOrEqual(real);
      }
    }),
  );
});

test("two servers do not count the same hours twice", () => {
  const jumped = advanceClock({ seen: 0, trusted: 0, unproven: null, unproven_for: 0 }, YEAR_MS, 0);
  const first = advanceClock(jumped, YEAR_MS + SMALL_JUMP_MS, SMALL_JUMP_MS);
  expect(advanceClock(first, YEAR_MS + SMALL_JUMP_MS, SMALL_JUMP_MS)).toEqual(first);
});
