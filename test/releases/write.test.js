// With `--mode fixture`, this keeps what it writes as the fixture of the version in package.json.
import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../src/package.js";
import { backUp } from "../../src/store/backup/back-up.js";
import { listTables } from "../../src/store/catalog.js";
import { splicebox } from "../cli/splicebox.js";
import { emptyStore } from "../support/stores.js";
import { furnish } from "./furnish.js";
import { startWorld } from "./world.js";

const FIXTURE = fileURLToPath(new URL(`../fixtures/releases/${version}`, import.meta.url));
const TEMPLATES = ["lookup", "book", "update", "ticket"];

async function writeData(folder) {
  const location = await emptyStore();
  const world = await startWorld(location);
  onTestFinished(world.write.open);
  const known = await furnish(world);
  const { db, now } = world.store;
  const empty = [];
  for (const { name } of await listTables(db, "sqlite"))
    if (!(await db.selectFrom(name).selectAll().executeTakeFirst())) empty.push(name);
  // A setup link ends when the first account is made.
  expect(empty, "Fill every new table in test/releases/furnish.js.").toEqual(["setup_links"]);

  mkdirSync(join(folder, "data"));
  cpSync(join(location.data, "secret.key"), join(folder, "data/secret.key"));
  const database = new Sqlite(join(location.data, "splicebox.db"), { readonly: true });
  writeFileSync(join(folder, "data/splicebox.db.gz"), gzipSync(database.serialize(), { level: 9 }));
  database.close();
  await backUp(location, join(folder, "backup.jsonl.gz"));
  return { ...known, writtenAt: now() };
}

async function writeProject(folder) {
  const run = async (...args) => {
    const { code, stdout, stderr } = await splicebox(args, { cwd: folder });
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await run("init", "project");
  for (const template of TEMPLATES) await run("init", "project", "--template", template);
  // Git would otherwise leave the variables out of the fixture.
  renameSync(join(folder, "project/.env"), join(folder, "project/variables.env"));
  rmSync(join(folder, "project/.gitignore"));
}

test("this version can write a fixture with a row in every table", async () => {
  const { data: folder } = await emptyStore();
  const [known] = await Promise.all([writeData(folder), writeProject(folder)]);
  writeFileSync(join(folder, "known.json"), `${JSON.stringify(known, null, 1)}\n`);
  if (import.meta.env.MODE !== "fixture") return;
  rmSync(FIXTURE, { recursive: true, force: true });
  cpSync(folder, FIXTURE, { recursive: true });
}, 180_000);
