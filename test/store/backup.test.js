import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup/back-up.js";
import { restore } from "../../src/store/backup/restore.js";
import { listTables } from "../../src/store/catalog.js";
import { newId } from "../../src/store/ids.js";
import { newKey } from "../../src/store/secret-key.js";
import { AFTER_RESTORE } from "../../src/workspace/maintenance/after-restore.js";
import { CANCEL, converse, joined, LOOK_UP, openShop } from "../conversations/shop.js";
import { apiClient, startTestServer } from "../support/server.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

const secretKey = newKey();
const empty = async (kind) => ({ ...(await emptyStore(kind)), secretKey });
const AS_IT_WAS = { afterwards: [] };

async function backupOf(location) {
  const file = join(location.data, "backup.gz");
  await backUp(location, file);
  return file;
}

async function contentsOf({ db, kind }) {
  const contents = {};
  for (const { name } of await listTables(db, kind)) {
    contents[name] = (await db.selectFrom(name).selectAll().execute()).map((row) => JSON.stringify(row)).sort();
  }
  return contents;
}

describe.each(STORES.flatMap((from) => STORES.map((to) => [from, to])))("from %s to %s", (from, to) => {
  test("every row of every table arrives as it was", async () => {
    const server = await startTestServer(from, { location: await empty(from) });
    await openShop(server);
    await (await converse(server)).say(`${LOOK_UP} "Größe" \\ 🌿\n\u2028`);
    await server.stop();
    const source = await openTestStore(server.location);
    const many = Array.from({ length: 1200 }, (_, uses) => ({ key: `key${uses}`, uses, resets_at: 2 ** 52 }));
    await source.db.insertInto("rate_limits").values(many).execute();

    const target = await empty(to);
    await restore(target, await backupOf(server.location), AS_IT_WAS);
    const restored = await contentsOf(await openTestStore(target));
    expect(restored).toEqual(await contentsOf(source));
    expect(restored.messages).toHaveLength(2);
  });

  test("confirmed keys and secrets work again, and what was waiting to be sent is not", async () => {
    const server = await startTestServer(from, { location: await empty(from) });
    const shop = await openShop(server, undefined, { get_order: { auth: { type: "bearer", token: "marker-token" } } });
    const chat = await converse(server);
    const asked = await chat.say(CANCEL);
    await queueDelivery(server);
    const file = await backupOf(server.location);
    expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(
      new RegExp(`marker-token|${secretKey}|${server.key}`),
    );

    const location = await empty(to);
    await restore(location, file, { afterwards: AFTER_RESTORE });
    const { url, services, request } = await startTestServer(to, { location });
    await request("POST", `/keys/${(await server.request("GET", "/me")).body.id}/confirm`);
    const again = joined({ request: apiClient(url, server.key) }, chat.id);
    await again.approve(asked);
    await again.say(LOOK_UP);
    expect(shop.requests).toMatchObject([{ method: "GET", headers: { authorization: "Bearer marker-token" } }]);
    expect(await services.store.db.selectFrom("deliveries").selectAll().execute()).toMatchObject([
      { status: "failed", due_at: null, attempts: 0 },
    ]);
  });
});

async function queueDelivery({ services, workspaceId }) {
  const { db, vault } = services.store;
  const own = { workspace_id: workspaceId, created_at: Date.now() };
  const webhook = { id: "hook", url: "http://127.0.0.1:1/", enabled: 0, sealed: vault.seal("webhooks", "hook", "") };
  const delivery = { id: newId("msg"), webhook_id: "hook", event: "a", payload: "{}", status: "pending", attempts: 0 };
  await db
    .insertInto("webhooks")
    .values({ ...own, ...webhook })
    .execute();
  await db
    .insertInto("deliveries")
    .values({ ...own, ...delivery, due_at: 0 })
    .execute();
}

test("every table is of the sort that a backup can carry between the stores", async () => {
  const { db } = await openTestStore(await emptyStore());
  const odd = await sql`
    select t.name, c.name as "column" from sqlite_schema t join pragma_table_info(t.name) c
    where t.type = 'table' and lower(c.type) not in ('text', 'bigint')
    union select t.name, k."from" from sqlite_schema t join pragma_foreign_key_list(t.name) k where k."table" = t.name
  `.execute(db);
  expect(odd.rows).toEqual([]);
});

describe.each(STORES)("refusals on %s", (kind) => {
  test("a wrong key, a damaged or newer file, or a place in use restores nothing", async () => {
    const source = await empty(kind);
    await (await openTestStore(source)).close();
    const file = await backupOf(source);
    const target = await empty(kind);
    await expect(restore({ ...target, secretKey: newKey() }, file, AS_IT_WAS)).rejects.toThrow("is not the key");
    expect(readdirSync(target.data)).toEqual([]);

    const bytes = readFileSync(file);
    const text = gunzipSync(bytes).toString();
    const changed = join(source.data, "changed.gz");
    for (const [content, message] of [
      ["", "damaged"],
      [text, "damaged"],
      [bytes.subarray(0, -4), "damaged"],
      [gzipSync(text.replace('{"end":true}\n', "")), "damaged"],
      [gzipSync(text.replace(/"format":\d+/, '"format":999')), "newer Splicebox"],
    ]) {
      writeFileSync(changed, content);
      await expect(restore(target, changed, AS_IT_WAS)).rejects.toThrow(message);
    }
    expect((await restore(target, file, AS_IT_WAS)).rows).toBe(1);
    await expect(restore(target, file, AS_IT_WAS)).rejects.toThrow("already holds Splicebox data");
  });

  test("a backup overwrites no file, and is not made of a place with no data", async () => {
    const location = await empty(kind);
    await expect(backupOf(location)).rejects.toThrow("There is no Splicebox data");
    expect(existsSync(join(location.data, "backup.gz"))).toBe(false);
    await openTestStore(location);
    await backupOf(location);
    await expect(backupOf(location)).rejects.toThrow("already exists");
  });
});
