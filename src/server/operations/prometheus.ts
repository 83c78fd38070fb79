import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Metrics } from "../../workspace/metrics.js";

const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

export function createMetrics(): Metrics {
  const register = new Registry();
  const registers = [register];
  // The process's CPU, memory and event-loop delay.
  collectDefaultMetrics({ register });

  const timing = (name: string, help: string, labelNames: string[]): Histogram =>
    new Histogram({ name: `splicebox_${name}_seconds`, help, labelNames, buckets: BUCKETS, registers });
  const requests = timing("request", "HTTP requests, until the answer or its stream begins.", ["status"]);
  const calls = timing("call", "Tool calls.", ["kind", "outcome"]);
  const turns = timing("turn", "Turns of conversations.", ["answered_by"]);
  const tasks = timing("task", "Runs of background tasks.", ["kind", "outcome"]);
  const overdue = new Gauge({
    name: "splicebox_tasks_overdue",
    help: "Background tasks that are due and that no server has begun.",
    labelNames: ["kind"],
    registers,
  });

  return {
    request: (seconds, status) => requests.observe({ status }, seconds),
    call: (seconds, kind, outcome) => calls.observe({ kind, outcome }, seconds),
    turn: (seconds, answeredBy) => turns.observe({ answered_by: answeredBy }, seconds),
    task: (seconds, kind, outcome) => tasks.observe({ kind, outcome }, seconds),
    render(overdueTasks): Promise<string> {
      overdue.reset();
      for (const { kind, count } of overdueTasks) overdue.set({ kind }, count);
      return register.metrics();
    },
  };
}
