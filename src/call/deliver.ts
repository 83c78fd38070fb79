import { randomUUID } from "node:crypto";
import type { Delivery } from "../egress/send.js";
import type { Call } from "./call-state.js";
import { cancelled } from "./deadline.js";
import { Failure } from "./failure.js";
import { notify } from "./notify.js";
import type { Draft } from "./request/draft.js";
import { accessToken } from "./request/oauth.js";
import { seal } from "./request/seal.js";
import { showExchange } from "./wire-view.js";

const ALL_TOOLS = "";
const LEAST_MS = 20;

/** Sends a draft under one deadline, which covers the wait for a slot, the token, and the last byte of the body. */
export async function deliver(call: Call, draft: Draft, requestId: string, timeoutMs: number): Promise<Delivery> {
  const { tool, runtime, options } = call;
  const { slots, maxCalls } = runtime;
  const { slotKey } = tool.plan;
  const deadline = performance.now() + timeoutMs;
  const left = (): number => deadline - performance.now();

  // The tool's own slot comes first, so that calls queued for a stalled API hold none of the shared ones.
  if (!slots.take(slotKey, tool.definition.concurrency) && !(await slots.wait(slotKey, left(), options.signal))) {
    throw busy(call, "All of this tool's slots stayed in use. Raise its concurrency, or speed up the API.");
  }
  let shared = false;
  try {
    shared = slots.take(ALL_TOOLS, maxCalls) || (await slots.wait(ALL_TOOLS, left(), options.signal));
    if (!shared) throw busy(call, `${maxCalls} calls were in flight already. The operator can raise --max-calls.`);

    const { grant } = tool.plan;
    if (!grant) return await sendOnce(call, draft, requestId, left());
    const token = await accessToken(call, grant, left());
    const delivery = await sendOnce(call, draft, requestId, left(), token.value);
    if (delivery.response?.status !== 401) return delivery;
    runtime.tokens.drop(grant.key, token.value);
    if (!token.cached) return delivery;
    const renewed = await accessToken(call, grant, left());
    return await sendOnce(call, draft, randomUUID(), left(), renewed.value);
  } finally {
    if (shared) slots.release(ALL_TOOLS);
    slots.release(slotKey);
  }
}

function busy({ options }: Call, detail: string): Failure {
  return options.signal?.aborted ? cancelled() : new Failure("busy", detail);
}

function sendOnce(call: Call, draft: Draft, requestId: string, timeoutMs: number, token?: string): Promise<Delivery> {
  // A write that leaves with no time for its answer would only ever end as unknown.
  if (timeoutMs < LEAST_MS)
    throw busy(call, "The deadline passed before the request could leave. Raise concurrency or timeout_ms.");
  const request = seal(call, draft, requestId, token);
  const sending = call.runtime.transport.send(request, {
    timeoutMs,
    maxBytes: call.tool.definition.max_response_kb * 1024,
  });
  const { onExchange } = call.options;
  if (!onExchange) return sending;
  return sending.then((delivery) => {
    notify(call.runtime, () => onExchange(showExchange(request, delivery.response, call.secrets)));
    return delivery;
  });
}
