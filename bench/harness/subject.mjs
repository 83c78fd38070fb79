// Runs a subject's operation on request. A wrong reply throws, which ends the process and the benchmark.
import { WORKS } from "./works.mjs";

let operation;

async function run(count) {
  let figures;
  const began = performance.now();
  const cpu = process.cpuUsage();
  for (let done = 0; done < count; done++) figures = await operation();
  const { user, system } = process.cpuUsage(cpu);
  const wallMs = (performance.now() - began) / count;
  return { ...figures, cpuUs: (user + system) / count, wallMs, peakMb: process.resourceUsage().maxRSS / 1024 };
}

process.on("message", async ({ file, work, settings, count }) => {
  if (operation) return process.send(await run(count));
  const subject = await import(`../subjects/${file}.mjs`);
  operation = WORKS[work](await (subject[work] ?? subject.turn)(settings), settings);
  process.send({});
});
process.on("disconnect", () => process.exit());
