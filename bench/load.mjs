// Whole conversations against one server on SQLite, or two on PostgreSQL. See docs/scale.md.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { start } from "./harness/processes.mjs";
import { openShop } from "./load/shop.mjs";
import { Tally } from "./load/tally.mjs";
import { stalledVisit, TURNS_OF_A_VISIT, wholeVisit } from "./load/visitors.mjs";
import { figure, machine, tableHead, tableRow } from "./wide/report.mjs";
import { withSite } from "./wide/site.mjs";

const { values: options } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    rate: { type: "string", default: "50" },
    postgres: { type: "string" },
  },
});
const [minutes, rate] = [Number(options.minutes), Number(options.rate)];
if (!(minutes > 0 && rate > 0)) throw new Error("--minutes and --rate (turns a second) take numbers above 0.");

const FLAGS = ["--trust-proxy", "127.0.0.1", "--limit", "workspace_tokens_per_day=1000000000"];
const STEADY_PERIODS = 5;
const OVERLOAD = 20;

/** `rate` and `stalled` are turns offered a second. Visitors arrive on time, however slow the server is. */
const PERIODS = [
  { name: "Warming up", seconds: 10, rate },
  ...Array.from({ length: STEADY_PERIODS }, (_, index) => ({
    name: `Steady, to minute ${figure((minutes * (index + 1)) / STEADY_PERIODS)}`,
    seconds: (minutes * 60) / STEADY_PERIODS,
    rate,
  })),
  { name: "One API stalled", seconds: 30, rate: rate / 2, stalled: rate / 2 },
  { name: `Overload, ${OVERLOAD} times the visitors`, seconds: 20, rate: rate * OVERLOAD },
  { name: "The next 15 s", seconds: 15, rate },
  { name: "Recovered", seconds: 15, rate },
];

async function arrive(count, seconds, visit) {
  const began = performance.now();
  for (let number = 0; number < count; number++) {
    const wait = began + (number * seconds * 1000) / count - performance.now();
    if (wait > 0) await sleep(wait);
    visit(number);
  }
}

async function run(site, origin) {
  const servers = [await site.serve(FLAGS), ...(options.postgres ? [await site.serve(FLAGS)] : [])];
  const shops = [await openShop(site, servers, origin), await openShop(site, servers, origin)];
  const [healthy, stuck] = [new Tally(), new Tally()];
  const visits = new Set();
  const track = (visit) => visits.add(visit) && visit.then(() => visits.delete(visit));
  const meters = () => Promise.all(servers.map((server) => server.meter()));
  const cpuOf = (readings) => readings.reduce((sum, { cpuMs }) => sum + cpuMs, 0);

  const head = ["Period", "Turns a second", "p50, ms", "p99, ms", "Refused", "Their p99, ms", "Errors"];
  console.log(tableHead([...head, "CPU a turn, ms", "Memory, MB", "Heap, MB"]));
  let before = await meters();
  for (const { name, seconds, rate, stalled = 0 } of PERIODS) {
    const began = performance.now();
    await Promise.all([
      // Each workspace gets both ways in.
      arrive((rate * seconds) / TURNS_OF_A_VISIT, seconds, (n) =>
        track(wholeVisit(shops[(n >> 1) % 2], healthy.timed)),
      ),
      arrive(stalled * seconds, seconds, () => track(stalledVisit(shops[0], stuck.timed))),
      sleep(seconds * 1000),
    ]);
    const after = await meters();
    const { turns, p50, p99, refused, refusedP99, errors } = healthy.endPeriod();
    const others = stuck.endPeriod();
    const cpu = (cpuOf(after) - cpuOf(before)) / (turns + others.turns);
    const figures = [
      (turns * 1000) / (performance.now() - began),
      p50,
      p99,
      refused,
      refusedP99,
      errors + others.errors,
      cpu,
    ];
    const memory = ["rssMb", "heapMb"].map((kind) => after.map((reading) => figure(reading[kind])).join(" + "));
    console.log(tableRow([name, ...figures.map(figure), ...memory]));
    before = after;
  }
  await Promise.all(visits);
  return [...healthy.faults, ...stuck.faults];
}

const standIn = start("../load/stand-in.mjs");
try {
  const { origin } = await standIn.ask({});
  const faults = await withSite(options.postgres, (site) => run(site, origin));
  const { writes, repeatedWrites } = await standIn.ask({});
  console.log(`\nThe API got ${figure(writes)} writes, ${repeatedWrites} of them twice. ${machine()}`);
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length + repeatedWrites > 0 ? 1 : 0;
} finally {
  standIn.stop();
}
