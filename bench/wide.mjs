// Times every feature at two sizes. `node bench/wide.mjs NAME…` runs only those groups. See docs/scale.md.
import { parseArgs } from "node:util";
import { startStandIn } from "./harness/processes.mjs";
import { median } from "./harness/rounds.mjs";
import { figure, machine, tableHead, tableRow } from "./wide/report.mjs";
import { openShop } from "./wide/shop.mjs";
import { withSite } from "./wide/site.mjs";

const GROUPS = ["library", "cli", "tools", "knowledge", "records", "mail", "dashboard"];

const { values: options, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    postgres: { type: "string" },
    chromium: { type: "string" },
    conversations: { type: "string", default: "100000" },
    cpu: { type: "boolean" },
  },
});
const unknown = asked.filter((name) => !GROUPS.includes(name));
if (unknown.length > 0) throw new Error(`No group is named ${unknown}. The groups are: ${GROUPS.join(", ")}.`);
const conversations = Number(options.conversations);
if (!(conversations >= 100)) throw new Error("--conversations takes a number from 100 up.");

const sizeAt = (times) => ({
  tools: 50 * times,
  passages: 2000 * times,
  messages: 40 * times,
  mailBytes: 2_500_000 * times,
  conversations: conversations * times,
  auditRows: 10 * conversations * times,
});

/** `time(work, runs, action)` notes the median run, and the longest pause of the process that `meter` reads. */
const timerInto = (rows) => (through, meter) => async (work, runs, action) => {
  const [times, pauses] = [[], []];
  let result;
  for (let number = 0; number < runs; number++) {
    const [before, began] = [await meter?.(), performance.now()];
    result = await action(number);
    const [ms, after] = [performance.now() - began, await meter?.()];
    times.push(options.cpu && meter ? after.cpuMs - before.cpuMs : ms);
    if (meter) pauses.push(options.cpu ? after.cpuPauseMs : after.pauseMs);
  }
  const name = `${work} | ${through}`;
  rows.set(name, [...(rows.get(name) ?? []), median(times), meter && Math.max(...pauses)]);
  return result;
};

const standIn = await startStandIn();
try {
  console.log(tableHead(["Work", "Through", "Small, ms", "Pause, ms", "Large, ms", "Pause, ms", "Large ÷ small"]));
  for (const group of asked.length > 0 ? asked : GROUPS) {
    const { measure } = await import(`./wide/${group}.mjs`);
    const rows = new Map();
    for (const size of [sizeAt(1), sizeAt(10)]) {
      await withSite(options.postgres, (site) => {
        const context = { ...options, ...standIn.urls, site, size, timer: timerInto(rows) };
        return measure({ ...context, openShop: (settings) => openShop(context, settings) });
      });
    }
    for (const [name, figures] of rows)
      console.log(tableRow([name, ...[...figures, figures[2] / figures[0]].map(figure)]));
  }
  console.log(`\n${machine()}`);
} finally {
  standIn.stop();
}
