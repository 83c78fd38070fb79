// Measures Splicebox beside its peers and the floor. docs/performance.md has the method.
import { judge } from "./harness/goals.mjs";
import { installNpmPeers } from "./harness/install.mjs";
import { startStandIn } from "./harness/processes.mjs";
import { machine, writePage } from "./report/page.mjs";
import { tables } from "./report/table.mjs";

/** The files of rows/, in the order of the table. */
const ROWS = [
  "first-word",
  "five-orders",
  "approval",
  "other-turns",
  "prompt-bytes",
  "turn-cpu",
  "call-cpu",
  "rules-cpu",
  "serving",
  "import",
  "widget-size",
  "server-start",
  "widget-streams",
  "webhook",
  "cli-start",
];

const args = process.argv.slice(2);
const write = args.join() === "--write";
const asked = write || args.length === 0 ? ROWS : args;
if (asked.some((name) => !ROWS.includes(name))) {
  console.error(`Usage: npm run bench -- [--write | ROW…]\nThe rows are: ${ROWS.join(", ")}.`);
  process.exit(2);
}

installNpmPeers();
const standIn = await startStandIn();
const lines = [];
try {
  for (const name of asked) {
    console.error(`${Math.round(process.uptime())} s: measuring ${name}…`);
    const { measure } = await import(`./rows/${name}.mjs`);
    lines.push(...(await measure(standIn)).map(judge));
  }
} finally {
  standIn.stop();
  console.log(`${tables(lines)}\n\n${machine()}, in ${Math.round(process.uptime())} s.`);
}
if (write) writePage(lines);
