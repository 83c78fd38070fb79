import { randomBytes } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Access, Database, StoreLocation, Tx } from "./database.js";
import { StoreError } from "./store-error.js";
import { Vault } from "./vault.js";

export const KEY_VARIABLE = "SPLICEBOX_SECRET_KEY";
const CHECK_ROW = "key_check";

export const keyFileIn = (folder: string): string => join(folder, "secret.key");

/** Holds the new key from before a rotation commits until it is moved into place. */
export const nextKeyFileIn = (folder: string): string => `${keyFileIn(folder)}.next`;

export const newKey = (): string => randomBytes(32).toString("hex");

/** The vault for this database: under the given key, or the folder's own. The first key used is the only one accepted. */
export async function openVault(tx: Tx, location: StoreLocation, access: Access): Promise<Vault> {
  const { data, secretKey } = location;
  const check = (await readKeyCheck(tx)) ?? (await adoptKey(tx, location));
  const next = nextKeyFileIn(data);
  const rotated = secretKey === undefined && existsSync(next) && vaultUnder(keyInFile(next), check);
  if (!rotated) return unlock(location, check);
  if (access !== "beside") moveDurably(next, keyFileIn(data));
  return rotated;
}

/** A sealed value that tells the right key from a wrong one. What it holds is the key for digests. */
export async function readKeyCheck(db: Database): Promise<string | undefined> {
  return (await db.selectFrom("meta").select("sealed").where("id", "=", CHECK_ROW).executeTakeFirst())?.sealed;
}

export function unlock(location: StoreLocation, check: string): Vault {
  const vault = vaultUnder(keyOf(location), check);
  if (vault) return vault;
  const source = location.secretKey === undefined ? keyFileIn(location.data) : KEY_VARIABLE;
  throw new StoreError(
    `${source} is not the key that this data was encrypted with. Give the original key; nothing was changed.`,
  );
}

export function keyOf({ data, databaseUrl, secretKey }: StoreLocation): string {
  if (secretKey !== undefined) return checkKey(secretKey, KEY_VARIABLE);
  if (!databaseUrl) return keyInFile(keyFileIn(data));
  throw new StoreError(
    `With --database-url, ${KEY_VARIABLE} must be set: to the data's key, or for new data to \`openssl rand -hex 32\`.`,
  );
}

export function checkKey(key: string, source: string): string {
  if (/^[\da-f]{64}$/i.test(key.trim())) return key.trim().toLowerCase();
  throw new StoreError(`${source} must hold a key of 64 hex digits, such as \`openssl rand -hex 32\` makes.`);
}

/** It gets its name once it is whole and on disk, so that no crash leaves half a key, or data without one. */
export function writeKeyFile(file: string, key: string): void {
  writeFileSync(`${file}.draft`, `${key}\n`, { mode: 0o600, flush: true });
  moveDurably(`${file}.draft`, file);
}

export function moveDurably(from: string, to: string): void {
  renameSync(from, to);
  if (process.platform === "win32") return;
  const folder = openSync(dirname(to), "r");
  fsyncSync(folder);
  closeSync(folder);
}

async function adoptKey(tx: Tx, location: StoreLocation): Promise<string> {
  const file = keyFileIn(location.data);
  if (location.secretKey === undefined && !existsSync(file)) writeKeyFile(file, newKey());
  const sealed = new Vault(keyOf(location)).seal("meta", CHECK_ROW, newKey());
  await tx.insertInto("meta").values({ id: CHECK_ROW, sealed }).execute();
  return sealed;
}

function vaultUnder(key: string, check: string): Vault | undefined {
  try {
    return new Vault(key, new Vault(key).open("meta", CHECK_ROW, check));
  } catch {
    return undefined;
  }
}

function keyInFile(file: string): string {
  if (existsSync(file)) return checkKey(readFileSync(file, "utf8"), file);
  throw new StoreError(`The key to this data is missing. Put it in ${file}, or set ${KEY_VARIABLE}.`);
}
