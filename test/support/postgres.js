// Also a command: `node test/support/postgres.js COMMAND…` runs COMMAND with an empty database in DATABASE_URL.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((one, other) => other - one) : [];

/** Where an installed PostgreSQL has its programs, if there is one. */
export const POSTGRES_PROGRAMS = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...versions.map((version) => join(DEBIAN, version, "bin")),
].find((folder) => ["initdb", "pg_ctl", "postgres"].every((program) => existsSync(join(folder, program))));

/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

const STOP = ["pg_ctl", "stop", "--wait", "--mode", "immediate"];

/** A running cluster of the caller's own on a loopback port. `stop` is a crash, and `start` brings it back there. */
export async function startCluster() {
  if (!POSTGRES_PROGRAMS) throw new Error("PostgreSQL is not installed.");
  const folder = mkdtempSync(join(tmpdir(), "splicebox-postgres-"));
  if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const commandOf = (program, ...args) => [
    join(POSTGRES_PROGRAMS, program),
    ["-D", folder, ...args],
    { ...NOBODY, cwd: folder },
  ];
  const run = (...words) => promisify(execFile)(...commandOf(...words));

  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -k '' -c fsync=off -c max_connections=400`;
  const start = () => run("pg_ctl", "start", "--wait", "--log", join(folder, "log"), "-o", settings);
  const stop = () => run(...STOP);
  function remove() {
    process.off("exit", remove);
    spawnSync(...commandOf(...STOP));
    rmSync(folder, { recursive: true, force: true });
  }
  // The cluster is a daemon, and would outlive a run that is interrupted.
  process.on("exit", remove);

  try {
    await run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
    await start();
  } catch (error) {
    remove();
    throw error;
  }
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, start, stop, remove };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, ...args] = process.argv.slice(2);
  const { url, remove } = await startCluster();
  const child = spawn(command, args, { stdio: "inherit", env: { ...process.env, DATABASE_URL: url } });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "close").finally(remove);
  process.exitCode = code ?? 1;
}
