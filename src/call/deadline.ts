import { Failure } from "./failure.js";

export function cancelled(): Failure {
  return new Failure("timeout", "The caller cancelled the call.");
}

/** Stops waiting for `work` when the time runs out or the caller gives up. The work goes on, for others may share it. */
export function within<T>(work: Promise<T>, timeoutMs: number, late: () => Error, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    };
    const giveUp = (): void => {
      leave();
      reject(signal?.aborted ? cancelled() : late());
    };
    const timer = setTimeout(giveUp, Math.ceil(timeoutMs));
    signal?.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(leave);
    if (signal?.aborted) giveUp();
  });
}
