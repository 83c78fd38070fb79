import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const SERVE = [MAIN, "serve", "--port", "0", "--embeddings", "off"];

/** Runs Node with `args` on an empty data folder, and calls `use` once its log says that it is ready. */
export async function withServerProcess(args, use) {
  const env = { SPLICEBOX_DATA: mkdtempSync(join(tmpdir(), "splicebox-")) };
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(child, "close");
  try {
    const url = await urlIn(child.stdout);
    child.stdout.resume();
    return await use({
      url,
      memoryMb: () => Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024,
      createKey: () => String(execFileSync(process.execPath, [MAIN, "key", "create"], { env })).trim(),
    });
  } finally {
    child.kill();
    await closed;
    rmSync(env.SPLICEBOX_DATA, { recursive: true });
  }
}

async function urlIn(log) {
  for await (const line of createInterface(log)) {
    const { msg, url } = JSON.parse(line);
    if (msg === "ready") return url;
  }
  throw new Error("The server ended before it was ready.");
}
