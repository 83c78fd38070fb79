import { randomUUID } from "node:crypto";

/** Steps within a millisecond keep the order of ids that one process makes together. */
const STEPS = 1000;

const latest = new Map<string, { now: number; step: number }>();

/** Such as `ws_…`. Ids sort by when they were made, alike in both databases, so an id is also a list's cursor. */
export function newId(prefix: string, now: number = Date.now()): string {
  const last = latest.get(prefix);
  const step = Math.max(firstStepAt(now), last && last.now <= now ? last.step + 1 : 0);
  latest.set(prefix, { now, step });
  const random = randomUUID();
  return `${sortable(prefix, step)}${random.slice(0, 8)}${random.slice(24)}`;
}

/** Sorts before every id that is made at this time or later. */
export function firstIdAt(prefix: string, time: number): string {
  return sortable(prefix, firstStepAt(time));
}

function firstStepAt(time: number): number {
  return Math.min(Math.max(Math.floor(time) * STEPS, 0), Number.MAX_SAFE_INTEGER);
}

function sortable(prefix: string, step: number): string {
  return `${prefix}_${step.toString(16).padStart(14, "0")}`;
}
