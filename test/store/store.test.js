import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listTables } from "../../src/store/catalog.js";
import { firstIdAt, newId } from "../../src/store/ids.js";
import { formatOf, migrate } from "../../src/store/migrate.js";
import { MIGRATIONS } from "../../src/store/migrations/index.js";
import { countUse, forgetLapsedUses } from "../../src/store/rate-limit.js";
import { openBackend } from "../../src/store/store.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const allowance = { key: "a", limit: 2, windowMs: 1000 };

async function unmigrated(location) {
  const backend = await openBackend({ ...location, access: "beside" });
  onTestFinished(backend.close);
  return backend.db;
}

describe.each(STORES)("the store on %s", (kind) => {
  test("programs that start together migrate once, and agree on the key", async () => {
    const location = await emptyStore(kind);
    const stores = [];
    // In one process, SQLite's wait for a lock would block the holder as well.
    if (kind === "sqlite")
      for (const access of ["server", "beside"]) stores.push(await openTestStore(location, access));
    else stores.push(...(await Promise.all([1, 2, 3].map(() => openTestStore(location)))));
    expect(await formatOf(stores[0].db, kind)).toBe(MIGRATIONS.length);
    expect(stores[1].vault.digest("a", "b")).toBe(stores[0].vault.digest("a", "b"));
  });

  test("an older database is upgraded wholly or not at all", async () => {
    const location = await emptyStore(kind);
    const db = await unmigrated(location);
    await db.transaction().execute((tx) => migrate(tx, kind, 1));
    await sql`create table conversations (id text)`.execute(db);
    const tables = await listTables(db, kind);
    await expect(openTestStore(location)).rejects.toThrow("already exists");
    expect([await formatOf(db, kind), await listTables(db, kind)]).toEqual([1, tables]);
    await sql`drop table conversations`.execute(db);
    expect(await formatOf((await openTestStore(location)).db, kind)).toBe(MIGRATIONS.length);
  });

  test("another program's database is left alone", async () => {
    const location = await emptyStore(kind);
    const db = await unmigrated(location);
    await sql`create table migrations (name text)`.execute(db);
    await expect(openTestStore(location)).rejects.toThrow("belongs to another program");
    expect(await listTables(db, kind)).toHaveLength(1);
  });

  test("a failed transaction stores and announces nothing, and a good one announces after its commit", async () => {
    const { db, transaction, feed } = await openTestStore(await emptyStore(kind));
    const heard = [];
    feed.subscribe("topic", (data) => heard.push(data));
    const change = (name, end) =>
      transaction(async (tx) => {
        await countUse(tx, { ...allowance, key: name }, 0);
        await feed.publish(tx, "topic", name);
        expect(heard).toEqual([]);
        return end();
      });
    await expect(change("lost", () => Promise.reject("no"))).rejects.toBe("no");
    expect(await change("kept", () => 7)).toBe(7);
    expect([heard, await db.selectFrom("rate_limits").select("key").execute()]).toEqual([["kept"], [{ key: "kept" }]]);
  });

  test("a listener that throws silences no other, and one that has left hears nothing", async () => {
    const { db, feed, errors } = await openTestStore(await emptyStore(kind));
    const [gone, last] = [vi.fn(), vi.fn()];
    feed.subscribe("topic", () => JSON.parse("{"));
    feed.subscribe("topic", gone)();
    feed.subscribe("topic", last);
    await feed.publish(db, "topic", 1);
    expect([errors.length, gone.mock.calls, last.mock.calls]).toEqual([1, [], [[1]]]);
  });

  test("an allowance is used up, comes back with the next window, and is then forgotten", async () => {
    const { db } = await openTestStore(await emptyStore(kind));
    const waits = [];
    for (const now of [0, 100, 200, 1000]) waits.push(await countUse(db, allowance, now));
    expect(waits).toEqual([0, 0, 800, 0]);
    const left = [];
    for (const now of [1999, 2000]) {
      await forgetLapsedUses(db, now);
      left.push((await db.selectFrom("rate_limits").selectAll().execute()).length);
    }
    expect(left).toEqual([1, 0]);
  });

  test("simultaneous uses get no more than the allowance", async () => {
    const { db } = await openTestStore(await emptyStore(kind));
    const waits = await Promise.all(Array.from({ length: 20 }, () => countUse(db, allowance, 0)));
    expect(waits.filter((wait) => wait === 0)).toHaveLength(2);
  });
});

test.runIf(STORES.includes("postgres"))("the feed reaches other servers, and tells them of a gap", async () => {
  const location = await emptyStore("postgres");
  const [one, other] = [await openTestStore(location), await openTestStore(location)];
  const [here, there] = [[], []];
  one.feed.subscribe("topic", (data) => here.push(data));
  other.feed.subscribe("topic", (data) => there.push(data));
  const large = "é".repeat(5000);
  for (const data of ["small", large]) await one.feed.publish(one.db, "topic", data);
  await eventually(() => expect(there).toEqual(["small", undefined]));
  expect(here).toEqual(["small", large]);

  const listeners = sql`pg_stat_activity where datname = current_database() and query like 'listen%'`;
  await sql`select pg_terminate_backend(pid) from ${listeners}`.execute(one.db);
  await eventually(() => expect(there).toHaveLength(3));
  await one.feed.publish(one.db, "topic", "again");
  await eventually(() => expect(there.slice(2)).toEqual([undefined, "again"]));
});

test.runIf(STORES.includes("postgres"))(
  "messages sent together arrive in order, and none that was undone",
  async () => {
    const location = await emptyStore("postgres");
    const [one, other] = [await openTestStore(location), await openTestStore(location)];
    const heard = [];
    other.feed.subscribe("topic", (data) => heard.push(data));
    const publish = (db, ...all) => Promise.all(all.map((data) => one.feed.publish(db, "topic", data)));
    await expect(one.transaction((tx) => publish(tx, "undone").then(() => Promise.reject("no")))).rejects.toBe("no");
    await one.transaction((tx) => publish(tx, 3, 1, 2));
    await publish(one.db, '{"a\\b",}', "NULL");
    await eventually(() => expect(heard).toEqual([3, 1, 2, '{"a\\b",}', "NULL"]));
  },
);

test("ids sort in the order they were made, from their time on", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 2 }), fc.nat(), (offsets, start) => {
      const now = 1.7e12 + start;
      const ids = [firstIdAt("test", now), ...offsets.toSorted().map((offset) => newId("test", now + offset))];
      expect(ids.toSorted()).toEqual(ids);
    }),
  );
});
