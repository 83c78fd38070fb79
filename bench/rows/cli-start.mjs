// Whole runs of the command on the least work that each can do, so that what is timed is its start.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mapValues, median } from "../harness/rounds.mjs";
import { MAIN } from "../harness/server-process.mjs";

const ROUNDS = 5;

/** Each with what it must print. They run in this order in one folder. */
const COMMANDS = {
  "--help": /Usage/,
  init: /splicebox\.yaml/,
  lint: /no problems/,
  "import curl https://api.shop.example/orders/4821": /get_order/,
  "call search_plants q=fern --demo": /Boston fern/,
  "chat --demo --embeddings off Do you sell ferns?": /Boston fern/,
  "key create --data data": /^sbx_/,
  "backup backup.gz --data data": /Wrote/,
};

function time(args, cwd, expected) {
  const began = performance.now();
  const printed = execFileSync(process.execPath, args, { cwd, env: { HOME: cwd }, stdio: "pipe", encoding: "utf8" });
  assert.match(printed, expected);
  return performance.now() - began;
}

export function measure() {
  const samples = mapValues(COMMANDS, () => []);
  const floors = [];
  for (let round = 0; round < ROUNDS; round++) {
    const folder = mkdtempSync(join(tmpdir(), "splicebox-bench-"));
    try {
      floors.push(time(["-e", ""], folder, /^$/));
      for (const [command, expected] of Object.entries(COMMANDS)) {
        samples[command].push(time([MAIN, ...command.split(" ")], folder, expected));
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return Object.entries(samples).map(([command, times]) => ({
    work: `\`splicebox ${command.split(" ")[0]}\``,
    unit: "ms",
    figures: { Splicebox: median(times), floor: median(floors) },
  }));
}
