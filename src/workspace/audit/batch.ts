import { setImmediate as nextLoop } from "node:timers/promises";

const FLUSH_MS = 250;
const AT_ONCE = 1000;
/** While the store is away. Past this, memory matters more than the oldest entries. */
const MAX_WAITING = 100_000;

export interface Batch<Item> {
  add(item: Item): void;
  /** Stores what is waiting. */
  flush(): Promise<void>;
}

/** Gathers entries, since one commit each would cost more than a call. What cannot be saved is tried again. */
export function createBatch<Item>(
  save: (items: Item[]) => Promise<void>,
  onError: (error: Error) => void,
): Batch<Item> {
  const waiting: Item[] = [];
  let planned = false;
  let last = Promise.resolve();

  async function saveAll(): Promise<void> {
    for (let left = waiting.length; left > 0; left -= AT_ONCE) {
      const items = waiting.slice(0, Math.min(left, AT_ONCE));
      await save(items);
      waiting.splice(0, items.length);
      await nextLoop();
    }
  }

  function flush(): Promise<void> {
    last = last.then(saveAll, saveAll);
    return last;
  }

  function flushSoon(): void {
    if (planned) return;
    planned = true;
    setTimeout(async () => {
      await flush().catch(onError);
      planned = false;
      const lost = waiting.splice(0, waiting.length - MAX_WAITING).length;
      if (lost > 0) onError(new Error(`${lost} audit entries were dropped while the store was away.`));
      if (waiting.length > 0) flushSoon();
    }, FLUSH_MS).unref();
  }

  return {
    add(item): void {
      waiting.push(item);
      flushSoon();
    },
    flush,
  };
}
