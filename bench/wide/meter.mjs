const TICK_MS = 10;

const cpuMs = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;

let last = { wall: performance.now(), cpu: cpuMs() };
let longest = { pauseMs: 0, cpuPauseMs: 0 };

function tick() {
  const now = { wall: performance.now(), cpu: cpuMs() };
  const gap = now.wall - last.wall;
  longest.pauseMs = Math.max(longest.pauseMs, gap - TICK_MS);
  longest.cpuPauseMs = Math.max(longest.cpuPauseMs, Math.min(gap, now.cpu - last.cpu));
  last = now;
}
setInterval(tick, TICK_MS).unref();

/** This process's CPU time and memory, and its event loop's longest pause since the last reading. */
export function readMeter() {
  tick();
  const { rss, heapUsed } = process.memoryUsage();
  const reading = { ...longest, cpuMs: last.cpu, rssMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 };
  longest = { pauseMs: 0, cpuPauseMs: 0 };
  return reading;
}
