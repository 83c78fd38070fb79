import { Problem } from "./problem.js";

/** Refuses a change that was made against an older version than the stored one. Call it inside the change. */
export function refuseStale(seen: string | undefined, stored: string | undefined): void {
  if (seen === undefined || seen === stored) return;
  throw new Problem(409, "stale_revision", "This was changed meanwhile. Check it, and save again.");
}
