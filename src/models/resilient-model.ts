import { setTimeout as sleep } from "node:timers/promises";
import type { ModelConfig } from "./config.js";
import { describeFailure } from "./describe-failure.js";
import type { Model, ModelEvent, Prompt } from "./model.js";
import { ModelError } from "./model-error.js";

/** A visitor is waiting and the built-in engine can answer, so the waits are short. */
const RETRY_WAITS_MS = [200, 600];
const LONGEST_WAIT_MS = 3000;
const FAILURES_BEFORE_SKIP = 2;
const SKIP_MS = 30_000;
const LONGEST_SKIP_MS = 300_000;

/** Adds the deadline, the retries and the skipping of a provider that keeps failing. Throws only `ModelError`s, or the caller's abort. */
export function resilientModel(model: Model, config: ModelConfig & { timeoutMs: number }, now: () => number): Model {
  let failures = 0;
  let skip: { until: number; reason: string } | undefined;

  function record({ code, message, retryAfterMs = 0 }: ModelError): void {
    // One visitor's prompt must not take the model away from the others.
    if (code === "refused" || code === "malformed") return;
    failures++;
    const pause = Math.max(failures >= FAILURES_BEFORE_SKIP ? SKIP_MS : 0, Math.min(retryAfterMs, LONGEST_SKIP_MS));
    if (pause > 0) skip = { until: now() + pause, reason: message };
  }

  async function* withRetries(prompt: Prompt, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    for (let attempt = 0; ; attempt++) {
      let started = false;
      try {
        for await (const event of model.stream(prompt, signal)) {
          started = true;
          yield event;
        }
        return;
      } catch (error) {
        const failure = describeFailure(error, config, now());
        const backoff = RETRY_WAITS_MS[attempt];
        const passing = failure.code === "unavailable" || (failure.code === "malformed" && attempt === 0);
        // Words that the visitor has already seen cannot be taken back.
        if (started || !passing || backoff === undefined) throw failure;
        const wait = failure.retryAfterMs ?? backoff * (0.75 + Math.random() / 2);
        if (wait > LONGEST_WAIT_MS) throw failure;
        await sleep(wait, undefined, { signal });
      }
    }
  }

  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      signal.throwIfAborted();
      if (skip && now() < skip.until) {
        throw new ModelError("skipped", `Skipped for ${Math.ceil((skip.until - now()) / 1000)} s more: ${skip.reason}`);
      }
      const request = new AbortController();
      const abort = (): void => request.abort();
      const deadline = setTimeout(abort, config.timeoutMs);
      signal.addEventListener("abort", abort);
      let finished = false;
      try {
        yield* withRetries(prompt, request.signal);
        finished = true;
        failures = 0;
      } catch (error) {
        signal.throwIfAborted();
        const late = new ModelError("timeout", `did not finish within ${config.timeoutMs} ms`);
        const failure = request.signal.aborted ? describeFailure(late, config, now()) : (error as ModelError);
        record(failure);
        throw failure;
      } finally {
        // A reader that leaves early must not leave the provider writing, and charging.
        if (!finished) abort();
        clearTimeout(deadline);
        signal.removeEventListener("abort", abort);
      }
    },
  };
}
