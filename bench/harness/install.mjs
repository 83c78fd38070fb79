// The peers come from npm and PyPI, at pinned versions, and are installed when missing or stale.
import { execFileSync, execSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inBench = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const changedAt = (path) => statSync(inBench(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const options = { cwd: inBench("."), stdio: ["ignore", process.stderr, process.stderr] };

export const PYTHON = inBench(".venv/bin/python");

export function installNpmPeers() {
  if (changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json")) return;
  console.error("Installing the peers (about 700 MB)…");
  execSync("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error", options);
}

let hasPython;

/** Gives `subjects`, without those in Python if they cannot be installed. */
export function runnable(subjects) {
  hasPython ??= installPythonPeers();
  return Object.fromEntries(Object.entries(subjects).filter(([, { file }]) => hasPython || !file.endsWith(".py")));
}

function installPythonPeers() {
  if (changedAt(".venv/installed") >= changedAt("python/requirements.txt")) return true;
  console.error("Installing FastMCP and ContextForge…");
  try {
    execFileSync("python3", ["-m", "venv", "--clear", ".venv"], options);
    const pip = "-m pip install --quiet --disable-pip-version-check --no-deps --only-binary :all:".split(" ");
    execFileSync(PYTHON, [...pip, "-r", "python/requirements.txt"], options);
  } catch (error) {
    console.error(`FastMCP and ContextForge are skipped. They need Python 3.11 to 3.13 as python3. ${error.message}`);
    return false;
  }
  writeFileSync(inBench(".venv/installed"), "");
  return true;
}
