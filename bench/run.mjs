// Measures Splicebox beside its peers and the floor. `npm run bench -- NAME…` runs only those files of rows/.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { startStandIn } from "./harness/processes.mjs";
import { table } from "./harness/table.mjs";

const here = (path) => new URL(path, import.meta.url);
const changedAt = (path) => statSync(here(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const known = readdirSync(here("rows")).map((file) => file.replace(".mjs", ""));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No row is named ${unknown.join(", ")}. The rows are: ${known.join(", ")}.`);
  process.exit(2);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  console.error("Installing the peers (about 700 MB)…");
  const stdio = ["ignore", process.stderr, process.stderr];
  execSync("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error", { cwd: here("."), stdio });
}

const standIn = await startStandIn();
const lines = [];
try {
  for (const name of asked.length > 0 ? asked : known) {
    console.error(`Measuring ${name}…`);
    const { measure } = await import(here(`rows/${name}.mjs`));
    lines.push(...(await measure(standIn)));
  }
} finally {
  standIn.stop();
}
console.log(table(lines));
console.log(`\nNode ${process.versions.node} on ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}.`);
