import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Access, Backend, StoreLocation } from "./database.js";
import { formatOf } from "./migrate.js";
import { DATABASE_FILE } from "./sqlite.js";
import { openBackend } from "./store.js";
import { explained, StoreError } from "./store-error.js";

/** A mistyped folder must not become a new, empty store that is then backed up with success. */
export async function openExisting(location: StoreLocation, access: Access): Promise<Backend> {
  const { data, databaseUrl } = location;
  const nothing = new StoreError(
    `There is no Splicebox data in ${databaseUrl ? "this database. Check --database-url" : `${data}. Check --data`}.`,
  );
  if (!databaseUrl && !existsSync(join(data, DATABASE_FILE))) throw nothing;
  const backend = await openBackend({ ...location, access });
  try {
    if ((await formatOf(backend.db, backend.kind)) === 0) throw nothing;
    return backend;
  } catch (error) {
    await backend.close();
    throw explained(error, location);
  }
}
