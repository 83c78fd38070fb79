import type { TaskObserver } from "../store/scheduler.js";

/** What a server counts. Labels are words from a short fixed list: never an id, a name or anything that a visitor wrote. */
export interface Metrics {
  request(seconds: number, status: number): void;
  call(seconds: number, kind: string, outcome: string): void;
  turn(seconds: number, answeredBy: string): void;
  task: TaskObserver;
  /** In Prometheus's text format. */
  render(overdueTasks: { kind: string; count: number }[]): Promise<string>;
}
