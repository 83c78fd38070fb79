import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../cli/splicebox.js";
import { storeVariables } from "../support/processes.js";
import { emptyStore } from "../support/stores.js";

/** Starts a server whose log goes to `stdout`, and waits until it listens. */
async function serve(stdout) {
  const env = { SPLICEBOX_EMBEDDINGS: "off", ...storeVariables(await emptyStore("sqlite")) };
  const child = spawn(process.execPath, [MAIN, "serve", "--port", "0"], { env, stdio: ["ignore", stdout, "pipe"] });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stderr, "data");
  return child;
}

async function exitCodeOf(child) {
  child.kill();
  return (await once(child, "exit"))[0];
}

test("a server stops when the reader of its log has gone", async () => {
  const child = await serve("pipe");
  await once(child.stdout, "data");
  await pause(300);
  child.stdout.destroy();
  expect(await exitCodeOf(child)).toBe(0);
});

test.skipIf(!existsSync("/dev/full"))("a server stops when its log is on a full disk", async () => {
  const full = openSync("/dev/full", "w");
  onTestFinished(() => closeSync(full));
  expect(await exitCodeOf(await serve(full))).toBe(0);
});
