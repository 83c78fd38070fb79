import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { MAIN, splicebox } from "../cli/splicebox.js";
import { apiClient } from "./server.js";
import { emptyStore } from "./stores.js";

/** The variables that point a command at this store. */
export function storeVariables({ data, databaseUrl, secretKey }) {
  return { SPLICEBOX_DATA: data, SPLICEBOX_DATABASE_URL: databaseUrl, SPLICEBOX_SECRET_KEY: secretKey };
}

/**
 * A real `splicebox serve` process, until the current test ends. It may call loopback only. Pass another's `location`
 * (and `key`) for a second server on the same database. `prefix` is a command to run it under.
 */
export async function startProcess(kind = "sqlite", { location, key, args = [], env, prefix = [] } = {}) {
  location ??= await emptyStore(kind);
  const { SystemRoot, PATH } = process.env;
  env = { SystemRoot, PATH, SPLICEBOX_EMBEDDINGS: "off", ...storeVariables(location), ...env };
  const logs = [];
  let errors = "";
  let child;
  let closed;
  let url;

  function start() {
    const port = url ? new URL(url).port : "0";
    const [command, ...rest] = [...prefix, process.execPath, MAIN, "serve", "--port", port];
    child = spawn(command, [...rest, "--allow", "127.0.0.1", ...args], { env });
    closed = once(child, "close");
    child.stderr.on("data", (chunk) => (errors += chunk));
    return new Promise((resolve, reject) => {
      createInterface(child.stdout).on("line", (line) => {
        logs.push(line);
        if (line.includes('"msg":"ready"')) resolve(JSON.parse(line).url);
      });
      closed.then(() => reject(new Error(`The server ended: ${errors}`)));
    });
  }

  /** Gives the exit code once the process has ended. */
  async function kill(signal = "SIGKILL") {
    child.kill(signal);
    return (await closed)[0];
  }

  onTestFinished(() => kill());
  url = await start();
  key ??= (await splicebox(["key", "create"], { env })).stdout.trim();
  return {
    url,
    key,
    location,
    logs,
    errors: () => errors,
    request: apiClient(url, key),
    kill,
    /** kill -9 if it still runs, then a new process on the same port and data. */
    restart: () => kill().then(start),
  };
}
