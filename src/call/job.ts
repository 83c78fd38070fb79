import { randomUUID } from "node:crypto";
import { type Delivery, headerOf } from "../egress/send.js";
import type { PendingJob } from "../protocol/result.js";
import type { JobDefinition } from "../tool/definition.js";
import { valueAt } from "../tool/path.js";
import type { Call } from "./call-state.js";
import { deliver } from "./deliver.js";
import { answerOf, emptyCacheFor } from "./exchange.js";
import { Failure } from "./failure.js";
import { draftPoll } from "./request/draft.js";
import { cutToBytes } from "./response/fit.js";
import type { Answer } from "./response/read.js";

/** A job that is still running. */
export interface Waiting {
  status: number;
  pending: PendingJob;
}

const LIVE_POLLS = 8;
const POLL_PAUSE_MS = 1000;
const LIVE_MS = 10_000;

/** Follows a job from its first response for as long as a visitor would wait. */
export async function followJob(call: Call, job: JobDefinition, first: Answer): Promise<Answer | Waiting> {
  if (hasEnded(job, first)) return first;
  const { runtime, options, tool } = call;
  const id = valueAt(first.json, job.id_path);
  if ((typeof id !== "string" && typeof id !== "number") || /^\.{0,2}$/.test(String(id))) {
    throw new Failure("bad_response", `The response has no job id at ${job.id_path}. Check job.id_path and job.done.`, {
      status: first.status,
    });
  }
  let state: Answer | Waiting = { status: first.status, pending: { tool: tool.definition.name, id: String(id) } };
  await options.onJob?.(state.pending);

  const end = runtime.now() + LIVE_MS;
  for (let polls = 0; polls < LIVE_POLLS && "pending" in state; polls++) {
    const pause = Math.max(POLL_PAUSE_MS, state.pending.retryAfterMs ?? 0);
    if (runtime.now() + pause >= end) break;
    await runtime.sleep(pause, options.signal);
    if (options.signal?.aborted) break;
    state = await pollJob(call, state, end - runtime.now());
  }
  return state;
}

export async function pollJob(call: Call, { status, pending }: Waiting, limitMs: number): Promise<Answer | Waiting> {
  const { definition, plan, profile } = call.tool;
  if (!definition.job || !plan.pollUrl)
    throw new Failure("unavailable", `${definition.name} no longer has a job to poll.`);
  const draft = draftPoll(call, plan.pollUrl, pending.id);
  const delivery = await deliver(call, draft, randomUUID(), Math.min(limitMs, definition.timeout_ms)).catch(
    unlessPassing,
  );
  if (delivery && !isPassing(delivery)) {
    const answer = answerOf(call, draft, delivery);
    if (hasEnded(definition.job, answer)) {
      // A write that runs as a job changes things when it ends, not when it is accepted.
      if (profile.effect === "write") emptyCacheFor(call);
      return answer;
    }
  }
  const retryAfterMs = delivery && retryAfter(delivery, call.runtime.now());
  return { status, pending: { tool: pending.tool, id: pending.id, ...(retryAfterMs && { retryAfterMs }) } };
}

function hasEnded({ status_path, done, failed }: JobDefinition, answer: Answer): boolean {
  const status = String(valueAt(answer.json, status_path)).toLowerCase();
  const isAmong = (values: JobDefinition["done"]): boolean =>
    [values].flat().some((value) => String(value).toLowerCase() === status);
  if (isAmong(done)) return true;
  if (!isAmong(failed)) return false;
  throw new Failure("job_failed", `The job ended as "${status}": ${cutToBytes(JSON.stringify(answer.json), 2048)}`, {
    status: answer.status,
  });
}

/** Trouble on the way says nothing about the job itself. */
function isPassing({ error, response }: Delivery): boolean {
  if (error) return error.code === "timeout" || error.code === "unreachable";
  return response.status === 429 || response.status >= 500;
}

function unlessPassing(error: unknown): undefined {
  if (error instanceof Failure && ["busy", "timeout", "auth_failed"].includes(error.code)) return undefined;
  throw error;
}

function retryAfter({ response }: Delivery, now: number): number | undefined {
  const value = (response && headerOf(response.headers, "retry-after")) ?? "";
  const ms = /^\d{1,9}$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return ms > 0 ? ms : undefined;
}
