// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => ["", ...readdirSync(folder, { recursive: true })].map((name) => join(folder, name));

function run(message, command) {
  console.error(message);
  execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });
}

if (
  changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json") ||
  !changedAt("node_modules/typescript")
) {
  run("Installing dependencies…", "npm ci --include=dev --no-audit --no-fund");
}

const builtAt = changedAt("dist/.built");
if (["tsconfig.json", ...["src", "web", "scripts"].flatMap(filesIn)].some((path) => changedAt(path) > builtAt)) {
  run("Building…", "npm run --silent build");
}
