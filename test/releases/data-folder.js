import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { emptyStore } from "../support/stores.js";

export const FIXTURES = fileURLToPath(new URL("../fixtures/releases", import.meta.url));

/** A copy of the data folder that a release wrote, until the current test ends. */
export async function dataFolderOf(release) {
  const location = await emptyStore();
  const file = (name) => join(FIXTURES, release, "data", name);
  cpSync(file("secret.key"), join(location.data, "secret.key"));
  writeFileSync(join(location.data, "splicebox.db"), gunzipSync(readFileSync(file("splicebox.db.gz"))));
  return location;
}
