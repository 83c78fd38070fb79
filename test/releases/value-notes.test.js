import { expect, test } from "vitest";
import { valueNotes } from "../../src/store/migrations/014-value-notes.js";
import { transact } from "../../src/store/transaction.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const parametersWith = (key) => ({
  properties: {
    count: { type: "integer", [key]: 5 },
    value: { type: "string", default: "none" },
    tags: { type: "array", items: { type: "string", [key]: "a note" } },
  },
});

test.each(STORES)("on %s, a `value` key that 0.1.0 stored as a note is kept, and fills nothing", async (kind) => {
  const api = await startApi(() => ({ json: {} }));
  const first = await startTestServer(kind);
  await first.request("POST", "/tools", { name: "find", description: "Find plants.", url: `${api.origin}/plants` });
  const { db } = first.services.store;
  const { definition } = await db.selectFrom("tools").select("definition").executeTakeFirst();
  const old = { definition: JSON.stringify({ ...JSON.parse(definition), parameters: parametersWith("value") }) };
  for (const table of ["tools", "tool_revisions"]) await db.updateTable(table).set(old).execute();
  await transact(db, (tx) => valueNotes(tx.schema, tx));
  await first.stop();

  const { request } = await startTestServer(kind, { location: first.location });
  await request("POST", "/tools/find/call", { arguments: { count: 2, tags: ["fern"] } });
  expect(api.requests.map(({ url }) => url)).toEqual(["/plants?count=2&value=none&tags=fern"]);
  const restored = await request("POST", "/tools/find/revisions/1/restore", {});
  expect(restored.body.parameters).toEqual(parametersWith("x-value"));
});
