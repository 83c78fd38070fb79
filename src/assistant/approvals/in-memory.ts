import { LRUCache } from "lru-cache";
import type { Approvals } from "../options.js";

const open = new LRUCache<string, true>({ maxSize: 100_000, sizeCalculation: () => 1 });

/**
 * Remembers what is open, not what is spent, so an id that was forged, pushed out or lost in a restart is refused.
 * All assistants of a process share it: an approval outlives the assistant that asked for it.
 */
export const approvalsInMemory: Approvals = {
  open(id): void {
    open.set(id, true);
  },
  cancel(id): void {
    open.delete(id);
  },
  claim: ({ id }) => open.delete(id),
};
