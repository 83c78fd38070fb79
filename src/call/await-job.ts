import type { CallResult } from "../protocol/result.js";
import type { CallContext } from "./context.js";
import type { CallOptions, Toolbox } from "./toolbox-interface.js";

const POLL_EVERY_MS = 4000;
const GIVE_UP_AFTER_MS = 300_000;

/** Polls while a result is pending. It is still pending after five minutes, or when `signal` aborts. */
export async function awaitJob(
  toolbox: Toolbox,
  first: CallResult,
  context: CallContext,
  options: CallOptions = {},
): Promise<CallResult> {
  const { signal } = options;
  const { now, sleep } = toolbox.runtime;
  const deadline = now() + GIVE_UP_AFTER_MS;
  let result = first;
  while (result.ok && result.pending) {
    const wait = Math.max(POLL_EVERY_MS, result.pending.retryAfterMs ?? 0);
    if (now() + wait > deadline) break;
    await sleep(wait, signal);
    if (signal?.aborted) break;
    result = await toolbox.resume(result.pending, context, options);
  }
  return result;
}
