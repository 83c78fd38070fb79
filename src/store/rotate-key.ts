import { listTables } from "./catalog.js";
import type { StoreLocation, Tx } from "./database.js";
import { openExisting } from "./existing.js";
import {
  checkKey,
  KEY_VARIABLE,
  keyFileIn,
  keyOf,
  moveDurably,
  newKey,
  nextKeyFileIn,
  writeKeyFile,
} from "./secret-key.js";
import { openStore, type Store } from "./store.js";
import { explained, StoreError } from "./store-error.js";
import { type SealedTable, Vault } from "./vault.js";

export const NEW_KEY_VARIABLE = "SPLICEBOX_NEW_SECRET_KEY";
const PAGE = 500;

export interface Rotation {
  values: number;
  /** Where a folder's old key was put, which the backups made until now still need. */
  oldKeyFile?: string;
}

/** Encrypts everything under a new key. Wherever it is cut off, all of the data is under one key, and that key is at hand. */
export async function rotateKey(location: StoreLocation, given?: string): Promise<Rotation> {
  const isFolderKey = location.secretKey === undefined && !location.databaseUrl;
  if (given === undefined && !isFolderKey) {
    throw new StoreError(
      `Set ${KEY_VARIABLE} to the present key and ${NEW_KEY_VARIABLE} to the new one (\`openssl rand -hex 32\`). Store the new one safely first.`,
    );
  }
  const key = given === undefined ? newKey() : checkKey(given, NEW_KEY_VARIABLE);
  await (await openExisting(location, "beside")).close();
  const store = await openStore({ ...location, access: "alone" });
  try {
    const oldKey = keyOf(location);
    if (key === oldKey) throw new StoreError(`${NEW_KEY_VARIABLE} is the present key. Make another.`);
    if (!isFolderKey) return { values: await resealAll(store, new Vault(key)) };

    const file = keyFileIn(location.data);
    const oldKeyFile = `${file}.until-${new Date().toISOString().replace(/[-:.]/g, "")}`;
    writeKeyFile(oldKeyFile, oldKey);
    writeKeyFile(nextKeyFileIn(location.data), key);
    const values = await resealAll(store, new Vault(key));
    moveDurably(nextKeyFileIn(location.data), file);
    return { values, oldKeyFile };
  } catch (error) {
    throw explained(error, location);
  } finally {
    await store.close();
  }
}

function resealAll({ transaction, kind, vault }: Store, next: Vault): Promise<number> {
  return transaction(async (tx) => {
    let values = 0;
    for (const { name, columns } of await listTables(tx, kind)) {
      if (columns.includes("sealed")) values += await resealTable(tx, name as SealedTable, vault, next);
    }
    return values;
  });
}

async function resealTable(tx: Tx, name: SealedTable, old: Vault, next: Vault): Promise<number> {
  // Every sealed table has the two columns that meta has.
  const table = name as "meta";
  const sealedRows = tx
    .selectFrom(table)
    .select(["id", "sealed"])
    .where("sealed", "is not", null)
    .orderBy("id")
    .limit(PAGE);
  let values = 0;
  for (let after: string | undefined = ""; after !== undefined; ) {
    const rows: { id: string; sealed: string }[] = await sealedRows.where("id", ">", after).execute();
    for (const { id, sealed } of rows) {
      await tx
        .updateTable(table)
        .set({ sealed: next.seal(name, id, opened(old, name, id, sealed)) })
        .where("id", "=", id)
        .execute();
    }
    values += rows.length;
    after = rows.at(-1)?.id;
  }
  return values;
}

function opened(vault: Vault, table: SealedTable, id: string, sealed: string): string {
  try {
    return vault.open(table, id, sealed);
  } catch {
    throw new StoreError(
      `The secret of ${id} in ${table} is damaged. Enter it again or delete it; the key was not changed.`,
    );
  }
}
