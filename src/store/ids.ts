import { randomUUID } from "node:crypto";

let last = 0;

/** Such as `ws_…`. Ids sort by when they were made, alike in both databases, so an id is also a list's cursor. */
export function newId(prefix: string, now: number = Date.now()): string {
  // A thousand steps to the millisecond keep the order of ids that one process makes together.
  last = Math.floor(last / 1000) === now ? last + 1 : now * 1000;
  const random = randomUUID();
  return `${prefix}_${last.toString(16).padStart(14, "0")}${random.slice(0, 8)}${random.slice(24)}`;
}

/** Sorts before every id that is made at this time or later. */
export function firstIdAt(prefix: string, time: number): string {
  return `${prefix}_${(time * 1000).toString(16).padStart(14, "0")}`;
}
