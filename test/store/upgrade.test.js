import pg from "pg";
import { describe, expect, test } from "vitest";
import { formatOf, migrate } from "../../src/store/migrate.js";
import { MIGRATIONS } from "../../src/store/migrations/index.js";
import { openBackend } from "../../src/store/store.js";
import { transact } from "../../src/store/transaction.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

async function olderStore(kind) {
  const location = await emptyStore(kind);
  const { db, close } = await openBackend({ ...location, access: "alone" });
  await transact(db, (tx) => migrate(tx, kind, 7)).finally(close);
  return location;
}

/** Holds the lock that a server of 0.1.0 holds, and gives the way to let go. */
async function asOlderServer(location) {
  if (!location.databaseUrl) return (await openBackend({ ...location, access: "server" })).close;
  const client = new pg.Client(location.databaseUrl);
  await client.connect();
  await client.query("select pg_advisory_lock_shared(hashtext('splicebox.open'))");
  return () => client.query("select pg_advisory_unlock_all()").then(() => client.end());
}

describe.each(STORES)("on %s", (kind) => {
  test("data is not upgraded while an older server uses it", async () => {
    const location = await olderStore(kind);
    const stop = await asOlderServer(location);
    await expect(openTestStore(location, "beside")).rejects.toThrow("an older Splicebox is still using it");
    await expect(openTestStore(location, "server")).rejects.toThrow(/Stop (every server|it)/);
    await stop();
    expect(await formatOf((await openTestStore(location)).db, kind)).toBe(MIGRATIONS.length);
  });
});

test.skipIf(!STORES.includes("postgres"))("new servers that start together upgrade the data once", async () => {
  const location = await olderStore("postgres");
  const stores = await Promise.all([1, 2, 3].map(() => openTestStore(location)));
  expect(await formatOf(stores[0].db, "postgres")).toBe(MIGRATIONS.length);
});
