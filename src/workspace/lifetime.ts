import { setMaxListeners } from "node:events";

/** What a server waits for before it ends, and what it then puts away. */
export class Lifetime {
  readonly #stopping = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  readonly #closers: (() => unknown)[] = [];
  #stopped?: Promise<void>;

  constructor() {
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Aborts when the server begins to stop. Open streams end on it; turns do not. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Holds the stop back until this work has ended, even if its caller has gone. */
  finish<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#running.delete(ended);
    const ended: Promise<unknown> = work.then(forget, forget);
    this.#running.add(ended);
    return work;
  }

  /** Runs after all work has ended, the last added first. */
  onClose(close: () => unknown): void {
    this.#closers.unshift(close);
  }

  /** Everything is closed even if one part fails to. */
  stop(): Promise<void> {
    this.#stopped ??= this.#stop();
    return this.#stopped;
  }

  async #stop(): Promise<void> {
    this.#stopping.abort();
    while (this.#running.size > 0) await Promise.all(this.#running);
    let closed: Promise<void> = Promise.resolve();
    for (const close of this.#closers) closed = closed.finally(close);
    await closed;
  }
}
