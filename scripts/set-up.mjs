// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const NO_DRIVER = `SQLite's driver, better-sqlite3, could not be built. With no binary to download, it needs Python, make and
a C++ compiler (\`apt install python3 make g++\`). Then run \`npm ci --ignore-scripts=false --foreground-scripts\`.`;

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => ["", ...readdirSync(folder, { recursive: true })].map((name) => join(folder, name));

function stop(message) {
  console.error(message);
  process.exit(1);
}

function run(message, command) {
  console.error(message);
  return spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] }).status === 0;
}

/** By versions, not by file times: a copied or checked-out lock file must not cost an offline user their install. */
function isInstalled() {
  const record = "node_modules/.package-lock.json";
  const installed = existsSync(record) ? readJson(record).packages : {};
  return Object.entries(readJson("package-lock.json").packages).every(([path, wanted]) =>
    installed[path] ? installed[path].version === wanted.version : path === "" || wanted.optional,
  );
}

function isBuilt() {
  const builtAt = changedAt("dist/.built");
  const sources = ["package-lock.json", "tsconfig.json", ...["src", "web", "scripts"].flatMap(filesIn)];
  return sources.every((path) => changedAt(path) <= builtAt);
}

/** In a process of its own, since a binary made for another Node can crash the one that loads it. */
const driverLoads = () => spawnSync(process.execPath, ["-e", "require('better-sqlite3')(':memory:')"]).status === 0;

const oldest = readJson("package.json").engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  stop(`Splicebox needs Node ${oldest} or later, and this is ${process.versions.node}.`);
}

if (!isInstalled()) {
  const message = "Installing dependencies… (a few minutes if SQLite's driver has to be compiled)";
  if (!run(message, "npm ci --include=dev --include=optional --no-audit --no-fund")) stop("The install failed.");
}

if (!driverLoads()) {
  // npm removes an optional package whose build fails, and then there is nothing to build again.
  if (existsSync("node_modules/better-sqlite3")) {
    run(`Building SQLite's driver for Node ${process.versions.node}…`, "npm rebuild better-sqlite3");
  }
  if (!driverLoads()) stop(NO_DRIVER);
}

if (!isBuilt() && !run("Building…", "npm run --silent build")) stop("The build failed.");
