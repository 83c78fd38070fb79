import { setImmediate as nextLoop } from "node:timers/promises";

const LIMIT_MS = 25;
const PAUSE_AFTER_MS = 3;
const PATTERN_MS = 15;
const TOO_SLOW = new Error("It took too long, and was stopped. Use shorter lists, or fewer loops inside loops.");

let current: TimeLimit | undefined;

/**
 * The time for which the expressions of one call may hold the event loop. The longest single step is not counted, since that is
 * how a pause of the whole process looks. No step is long by itself: each has a limit on the size of its input.
 */
export class TimeLimit {
  #lastTick = 0;
  #spent = 0;
  #longestStep = 0;

  /** Runs work that calls `tick`. Throws if the time ran out, even if the work caught that. */
  run<Result>(work: () => Result): Result {
    current = this;
    this.#lastTick = performance.now();
    tick();
    const result = work();
    tick();
    return result;
  }

  isOver(): boolean {
    const now = performance.now();
    const step = now - this.#lastTick;
    this.#lastTick = now;
    this.#spent += step;
    this.#longestStep = Math.max(this.#longestStep, step);
    return this.#spent - this.#longestStep > LIMIT_MS;
  }

  /** After slow expressions, lets other work run and starts the time again. A limit that has run out stays so. */
  pause(): Promise<void> | undefined {
    if (this.#spent < PAUSE_AFTER_MS || this.#spent - this.#longestStep > LIMIT_MS) return undefined;
    this.#spent = this.#longestStep = 0;
    return nextLoop();
  }

  end(): void {
    this.#spent = Number.POSITIVE_INFINITY;
  }
}

export function isOutOfTime(): boolean {
  return current?.isOver() === true;
}

/** Called before each step of an expression. */
export function tick(): void {
  if (isOutOfTime()) throw TOO_SLOW;
}

/** Runs a step that can be stopped from outside, and gives nothing when it was. That uses up all the time. */
export function stoppable<Result>(step: (limitMs: number) => Result | undefined): Result {
  const result = step(PATTERN_MS);
  if (result !== undefined) return result;
  current?.end();
  throw TOO_SLOW;
}
