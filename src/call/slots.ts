interface Queue {
  running: number;
  waiting: Set<() => void>;
}

/** Limits how many calls are in flight under each key. Waiting calls go in the order they came. */
export class Slots {
  readonly #queues = new Map<string, Queue>();

  /** Takes a slot if one is free now. */
  take(key: string, limit: number): boolean {
    const queue = this.#queueOf(key);
    if (queue.running >= limit) return false;
    queue.running++;
    return true;
  }

  /** Waits for the next slot that is released. Gives false when the time runs out or the caller gives up. */
  wait(key: string, timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
    const { waiting } = this.#queueOf(key);
    if (signal?.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const leave = (granted: boolean): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        waiting.delete(grant);
        resolve(granted);
      };
      const grant = (): void => leave(true);
      const giveUp = (): void => leave(false);
      const timer = setTimeout(giveUp, Math.ceil(timeoutMs));
      signal?.addEventListener("abort", giveUp);
      waiting.add(grant);
    });
  }

  release(key: string): void {
    const queue = this.#queueOf(key);
    const [next] = queue.waiting;
    if (next) next();
    else queue.running--;
  }

  #queueOf(key: string): Queue {
    let queue = this.#queues.get(key);
    if (!queue) {
      queue = { running: 0, waiting: new Set() };
      this.#queues.set(key, queue);
    }
    return queue;
  }
}
