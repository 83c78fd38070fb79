import { setTimeout } from "node:timers/promises";
import { mapValues, mediansOf } from "../harness/rounds.mjs";
import { SERVE, withServerProcess } from "../harness/server-process.mjs";

const EMPTY_SERVER = `const server = require("node:http").createServer((_, response) => response.end());
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify({ msg: "ready", url: "http://127.0.0.1:" + server.address().port })));`;
const COMMANDS = {
  Splicebox: SERVE,
  floor: ["-e", EMPTY_SERVER],
};
const ROUNDS = 5;
const IDLE_MS = 2000;

/** From the start of the process to its answer on /readyz. Each is a first start, which also makes the database. */
function sample(args) {
  const startedAt = performance.now();
  return withServerProcess(args, async ({ url, memoryMb }) => {
    const { ok } = await fetch(`${url}/readyz`);
    if (!ok) throw new Error("The server is not ready.");
    const readyMs = performance.now() - startedAt;
    await setTimeout(IDLE_MS);
    return { readyMs, idleMb: memoryMb() };
  });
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
      work: "The idle server's memory",
      unit: "MB",
      figures: medians("idleMb"),
      goal: { text: "under 150 MB", met: ({ ours }) => ours < 150 },
    },
  ];
}
