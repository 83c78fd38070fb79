import type { Runtime } from "./runtime.js";

/** Runs one of the host's callbacks. If it throws or rejects, `onError` is told and the call keeps its result. */
export function notify({ onError }: Runtime, callback: () => unknown): void {
  const report = async (error: unknown): Promise<void> => onError?.(error);
  const failed = (error: unknown): void => void report(error).catch(() => {});
  try {
    const returned = callback();
    if (returned instanceof Promise) returned.catch(failed);
  } catch (error) {
    failed(error);
  }
}
