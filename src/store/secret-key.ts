import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "./database.js";
import { StoreError } from "./store-error.js";
import { Vault } from "./vault.js";

export const KEY_FILE = "secret.key";
const CHECK_ROW = "key_check";

/** The vault for this database: under the given key, or the folder's own. The first key used is the only one accepted. */
export async function openVault(db: Database, given: string | undefined, folder: string): Promise<Vault> {
  const check = db.selectFrom("meta").select("sealed").where("id", "=", CHECK_ROW);
  const isNew = !(await check.executeTakeFirst());
  const source = given === undefined ? join(folder, KEY_FILE) : "SPLICEBOX_SECRET_KEY";
  const vault = new Vault(checkKey(given ?? keyInFile(source, isNew), source));
  if (isNew) {
    const row = { id: CHECK_ROW, sealed: vault.seal("meta", CHECK_ROW, "splicebox") };
    await db
      .insertInto("meta")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const { sealed } = await check.executeTakeFirstOrThrow();
  try {
    vault.open("meta", CHECK_ROW, sealed);
  } catch {
    throw new StoreError(
      `${source} is not the key that this data was encrypted with. Give the original key; nothing was changed.`,
    );
  }
  return vault;
}

export function checkKey(key: string | undefined, source: string): string {
  if (key !== undefined && /^[\da-f]{64}$/i.test(key.trim())) return key.trim();
  throw new StoreError(
    `${source} must hold a key of 64 hex digits. Make one with \`openssl rand -hex 32\`, and keep it safe.`,
  );
}

function keyInFile(file: string, mayCreate: boolean): string {
  if (!existsSync(file)) {
    if (!mayCreate)
      throw new StoreError(`The key to this data is missing. Put ${file} back, or set SPLICEBOX_SECRET_KEY.`);
    // Linked into place once it is whole, so that a crash or a second process cannot leave half a key.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    if (!existsSync(file)) linkSync(draft, file);
    rmSync(draft);
  }
  return readFileSync(file, "utf8");
}
