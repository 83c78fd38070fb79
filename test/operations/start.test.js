import { sql } from "kysely";
import { expect, test } from "vitest";
import { startTestServer } from "../support/server.js";
import { emptyStore, openTestStore } from "../support/stores.js";

test("a store that opens, but then takes no write, stops the start and is named", async () => {
  const location = await emptyStore();
  const store = await openTestStore(location);
  await sql`create trigger refuse before insert on tasks begin select raise(abort, 'no room'); end`.execute(store.db);
  await store.close();
  await expect(startTestServer("sqlite", { location })).rejects.toThrow(`${location.data} cannot be used: no room`);
});
