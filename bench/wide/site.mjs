// An installation that lasts for one measurement: a store, the command line on it, and its servers.
import { execFile, fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import pg from "pg";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** With `postgres`, the URL of a user who may create databases, the store is a new database there. */
export async function withSite(postgres, use) {
  const folder = mkdtempSync(join(tmpdir(), "splicebox-"));
  const database = `splicebox_bench_${randomBytes(6).toString("hex")}`;
  const env = { SPLICEBOX_SECRET_KEY: randomBytes(32).toString("hex"), SPLICEBOX_EMBEDDINGS: "off" };
  if (postgres) {
    await administer(postgres, `create database ${database}`);
    env.SPLICEBOX_DATABASE_URL = Object.assign(new URL(postgres), { pathname: database }).href;
  } else env.SPLICEBOX_DATA = join(folder, "data");
  const servers = [];

  async function cli(args, more) {
    const options = { cwd: folder, env: { ...env, ...more }, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)(process.execPath, [MAIN, ...args], options)).stdout.trim();
  }

  async function serve(flags) {
    servers.push(await startServer(env, flags));
    return servers.at(-1);
  }

  try {
    return await use({ folder, env, cli, serve });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    if (postgres) await administer(postgres, `drop database ${database} with (force)`);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function administer(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

async function startServer(env, flags = []) {
  const execArgv = [...process.execArgv, "--import", new URL("probe.mjs", import.meta.url).href];
  const args = ["serve", "--port", "0", "--allow", "127.0.0.1", ...flags];
  const child = fork(MAIN, args, { env, execArgv, stdio: ["ignore", "ignore", "pipe", "ipc"] });
  const closed = once(child, "close");
  let notes = "";
  const url = await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      notes += chunk;
      const found = notes.match(/listening on (\S+)\n/);
      if (found) resolve(found[1]);
    });
    closed.then(() => reject(new Error(`The server ended: ${notes}`)));
  });
  return {
    url,
    async meter() {
      child.send({});
      return (await once(child, "message"))[0];
    },
    async stop() {
      child.kill();
      await closed;
    },
  };
}
