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

/** A prompt with nothing of any visitor's in it. If this fails too, the provider is at fault. */
const PROBE: Prompt = {
  system: "",
  messages: [{ role: "user", content: "Reply with OK." }],
  tools: [],
  maxOutputTokens: 16,
};

/** Whether a failure is known to lie with one prompt, and so says nothing of the provider. */
const isThePrompts = ({ code }: ModelError): boolean => code === "refused" || code === "malformed";

/**
 * Adds the deadline, the retries and the skipping of a provider that is down. Throws only `ModelError`s, or the caller's
 * abort. The usage of all attempts comes as one last event, also before an error.
 */
export function resilientModel(model: Model, config: ModelConfig & { timeoutMs: number }, now: () => number): Model {
  let failures = 0;
  let skip: { until: number; reason: string } | undefined;
  /** The last failures could have come from their prompts, and one visitor must not take the model from the others. */
  let isInDoubt = false;

  function record(failure: ModelError, wasProbe: boolean): void {
    if (isThePrompts(failure)) return;
    const keepsFailing = ++failures >= FAILURES_BEFORE_SKIP;
    const isDown = failure.outage || wasProbe;
    isInDoubt = keepsFailing && (!isDown || wasProbe);
    const pause = Math.max(keepsFailing && isDown ? SKIP_MS : 0, Math.min(failure.retryAfterMs ?? 0, LONGEST_SKIP_MS));
    if (pause > 0) skip = { until: now() + pause, reason: failure.message };
  }

  async function* probe(signal: AbortSignal): AsyncGenerator<ModelEvent> {
    try {
      for await (const event of model.stream(PROBE, signal)) if (event.type === "usage") yield event;
    } catch (error) {
      const failure = describeFailure(error, config, now());
      if (!isThePrompts(failure)) throw failure;
    }
    failures = 0;
    isInDoubt = false;
  }

  async function* withRetries(prompt: Prompt, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    for (let attempt = 0; ; attempt++) {
      let started = false;
      try {
        for await (const event of model.stream(prompt, signal)) {
          started ||= event.type !== "usage";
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
      let used: Extract<ModelEvent, { type: "usage" }> | undefined;
      let isProbing = isInDoubt;
      try {
        for (const events of [isProbing ? probe(request.signal) : [], withRetries(prompt, request.signal)]) {
          for await (const event of events) {
            if (event.type !== "usage") yield event;
            else {
              event.usage.inputTokens += used?.usage.inputTokens ?? 0;
              event.usage.outputTokens += used?.usage.outputTokens ?? 0;
              used = event;
            }
          }
          isProbing = false;
        }
        failures = 0;
        isInDoubt = false;
        if (used) yield used;
      } catch (error) {
        signal.throwIfAborted();
        const late = new ModelError("timeout", `did not finish within ${config.timeoutMs} ms`);
        const failure = request.signal.aborted ? describeFailure(late, config, now()) : (error as ModelError);
        record(failure, isProbing);
        if (used) yield used;
        throw failure;
      } finally {
        clearTimeout(deadline);
        signal.removeEventListener("abort", abort);
      }
    },
  };
}
