import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { mapValues, mediansOf } from "../harness/rounds.mjs";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const EMPTY_SERVER = `const server = require("node:http").createServer((_, response) => response.end());
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify({ msg: "ready", url: "http://127.0.0.1:" + server.address().port })));`;
const COMMANDS = {
  Splicebox: [MAIN, "serve", "--port", "0", "--embeddings", "off"],
  "an empty Node server": ["-e", EMPTY_SERVER],
};
const ROUNDS = 5;
const IDLE_MS = 3000;

/** From the start of the process to its answer on /readyz. Each is a first start, which also makes the database. */
async function sample(args) {
  const data = mkdtempSync(join(tmpdir(), "splicebox-"));
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { env: { SPLICEBOX_DATA: data }, stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(child, "close");
  try {
    const { ok } = await fetch(`${await urlIn(child.stdout)}/readyz`);
    if (!ok) throw new Error("The server is not ready.");
    const readyMs = performance.now() - startedAt;
    await setTimeout(IDLE_MS);
    return { readyMs, idleMb: Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024 };
  } finally {
    child.kill();
    await closed;
    rmSync(data, { recursive: true });
  }
}

async function urlIn(log) {
  for await (const line of createInterface(log)) {
    const { msg, url } = JSON.parse(line);
    if (msg === "ready") return url;
  }
  throw new Error("The server ended before it was ready.");
}

export async function measure() {
  const samples = mapValues(COMMANDS, () => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [label, args] of Object.entries(COMMANDS)) samples[label].push(await sample(args));
  }
  const medians = mediansOf(samples);
  return [
    {
      work: "The server's first start, without embeddings",
      unit: "ms",
      figures: medians("readyMs"),
      goal: { text: "at most 1 s", met: ({ ours }) => ours <= 1000 },
    },
    {
      work: "Its idle memory",
      unit: "MB",
      figures: medians("idleMb"),
      goal: { text: "under 150 MB", met: ({ ours }) => ours < 150 },
    },
  ];
}
