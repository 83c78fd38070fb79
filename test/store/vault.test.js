import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { listTables } from "../../src/store/catalog.js";
import { rotateKey } from "../../src/store/rotate-key.js";
import { newKey } from "../../src/store/secret-key.js";
import { Vault } from "../../src/store/vault.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

test("a value opens under its key in its row, and nowhere else", () => {
  const [vault, other] = [new Vault(newKey()), new Vault(newKey())];
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.string(), fc.nat(), (text, id, position) => {
      const sealed = vault.seal("tools", id, text);
      expect(vault.open("tools", id, sealed)).toBe(text);
      expect(vault.seal("tools", id, text)).not.toBe(sealed);
      expect(() => vault.open("tools", `${id}x`, sealed)).toThrow();
      expect(() => vault.open("secrets", id, sealed)).toThrow();
      expect(() => other.open("tools", id, sealed)).toThrow();
      const bytes = Buffer.from(sealed.slice(3), "base64url");
      bytes[position % bytes.length] ^= 1;
      expect(() => vault.open("tools", id, `v1.${bytes.toString("base64url")}`)).toThrow();
    }),
  );
});

/** A table that the product has never heard of, with more rows than are read at once. */
async function addNotes({ db, vault }) {
  await sql`create table notes (id text primary key, sealed text)`.execute(db);
  const ids = Array.from({ length: 600 }, (_, index) => `note${index}`);
  const rows = ids.map((id) => ({ id, sealed: vault.seal("notes", id, `secret of ${id}`) }));
  await db
    .insertInto("notes")
    .values([...rows, { id: "blank", sealed: null }])
    .execute();
}

async function unreadableNotes({ db, vault }) {
  const rows = await db.selectFrom("notes").selectAll().where("id", "like", "note%").execute();
  expect(rows).toHaveLength(600);
  return rows.filter(({ id, sealed }) => vault.open("notes", id, sealed) !== `secret of ${id}`);
}

describe.each(STORES)("keys on %s", (kind) => {
  test("every table with a sealed column has the id that rotation goes by", async () => {
    const { db } = await openTestStore(await emptyStore(kind));
    const sealing = (await listTables(db, kind)).filter(({ columns }) => columns.some((name) => /sealed/.test(name)));
    expect(sealing.length).toBeGreaterThan(1);
    for (const { name, columns } of sealing) {
      expect(columns.filter((column) => /^id$|sealed/.test(column)).sort(), name).toEqual(["id", "sealed"]);
    }
  });

  test("rotation reaches every table, keeps digests, and retires the old key", async () => {
    const location = { ...(await emptyStore(kind)), secretKey: newKey() };
    const next = newKey();
    const before = await openTestStore(location);
    await addNotes(before);
    await expect(rotateKey(location, next)).rejects.toThrow("Another Splicebox is using");
    await before.close();

    expect(await rotateKey(location, next)).toEqual({ values: 601 });
    await expect(openTestStore(location)).rejects.toThrow("SPLICEBOX_SECRET_KEY is not the key");
    const after = await openTestStore({ ...location, secretKey: ` ${next.toUpperCase()}\r\n` });
    expect(await unreadableNotes(after)).toEqual([]);
    expect(after.vault.digest("code", "123456")).toBe(before.vault.digest("code", "123456"));
  });

  test("a damaged secret stops a rotation, and leaves all under the old key", async () => {
    const location = { ...(await emptyStore(kind)), secretKey: newKey() };
    const store = await openTestStore(location);
    await addNotes(store);
    await store.db.insertInto("notes").values({ id: "zz", sealed: "v1.broken" }).execute();
    await store.close();
    await expect(rotateKey(location, newKey())).rejects.toThrow("The secret of zz in notes is damaged");
    expect(await unreadableNotes(await openTestStore(location))).toEqual([]);
  });
});

describe("a folder's own key", () => {
  test.skipIf(process.platform === "win32")("is kept from other users and from git", async () => {
    const data = join((await emptyStore()).data, "new");
    await openTestStore({ data });
    const modes = ["", "secret.key", "splicebox.db"].map((name) => statSync(join(data, name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
    expect(readFileSync(join(data, ".gitignore"), "utf8")).toBe("*\n");
  });

  test("is never replaced by a new one when it is missing", async () => {
    const location = await emptyStore();
    await (await openTestStore(location)).close();
    rmSync(join(location.data, "secret.key"));
    await expect(openTestStore(location)).rejects.toThrow("The key to this data is missing");
  });

  test("is found after a rotation that was cut off between its commit and its rename", async () => {
    const location = await emptyStore();
    const file = join(location.data, "secret.key");
    const store = await openTestStore(location);
    await addNotes(store);
    await store.close();
    const { oldKeyFile } = await rotateKey(location);
    const rotated = readFileSync(file, "utf8");
    writeFileSync(`${file}.next`, rotated);
    writeFileSync(file, readFileSync(oldKeyFile));
    expect(await unreadableNotes(await openTestStore(location))).toEqual([]);
    expect(readFileSync(file, "utf8")).toBe(rotated);
  });
});
