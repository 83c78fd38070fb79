import { randomUUID } from "node:crypto";
import { UnresolvedError } from "../egress/egress-error.js";
import { retryAfterMs } from "../egress/retry-after.js";
import { type Delivery, headerOf } from "../egress/send.js";
import type { PendingJob } from "../protocol/result.js";
import type { JobDefinition } from "../tool/definition.js";
import { valueAt } from "../tool/path.js";
import type { Call } from "./call-state.js";
import { within } from "./deadline.js";
import { deliver } from "./deliver.js";
import { answerOf, emptyCacheFor } from "./exchange.js";
import { Failure } from "./failure.js";
import { notify } from "./notify.js";
import { mayShowAnyRecord } from "./ownership.js";
import type { Answer } from "./read-body.js";
import { draftPoll } from "./request/draft.js";
import { checkEnvelope } from "./response/api-error.js";
import { cutToBytes } from "./response/fit.js";
import { reasonIn } from "./response/reason.js";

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
  if (hasEnded(call, job, first)) return first;
  const { runtime, options, tool } = call;
  const id = valueAt(first.json, job.id_path);
  if ((typeof id !== "string" && typeof id !== "number") || /^\.{0,2}$/.test(String(id))) {
    checkEnvelope(call, first);
    throw new Failure("bad_response", `The response has no job id at ${job.id_path}. Check job.id_path and job.done.`, {
      status: first.status,
    });
  }
  let state: Answer | Waiting = { status: first.status, pending: { tool: tool.definition.name, id: String(id) } };
  const end = runtime.now() + LIVE_MS;
  await announce(call, state.pending);

  for (let polls = 0; polls < LIVE_POLLS && "pending" in state; polls++) {
    const pause = Math.max(POLL_PAUSE_MS, state.pending.retryAfterMs ?? 0);
    if (runtime.now() + pause >= end) break;
    await runtime.sleep(pause, options.signal);
    if (options.signal?.aborted) break;
    state = await pollJob(call, state, end - runtime.now());
  }
  return state;
}

/** The job runs whether or not the host could store it, so the call goes on either way. */
async function announce({ runtime, options: { onJob, signal } }: Call, pending: PendingJob): Promise<void> {
  if (!onJob) return;
  const store = async (): Promise<void> => onJob(pending);
  const storing = within(store(), LIVE_MS, () => new Error("onJob took too long."), signal);
  notify(runtime, () => storing);
  await storing.catch(() => {});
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
    if (hasEnded(call, definition.job, answer)) {
      // A write that runs as a job changes things when it ends, not when it is accepted.
      if (profile.effect === "write") emptyCacheFor(call);
      return answer;
    }
  }
  const wait = retryAfterMs(headerOf(delivery?.response?.headers ?? {}, "retry-after"), call.runtime.now());
  return { status, pending: { tool: pending.tool, id: pending.id, ...(wait && { retryAfterMs: wait }) } };
}

function hasEnded(call: Call, { status_path, done, failed }: JobDefinition, answer: Answer): boolean {
  const found = valueAt(answer.json, status_path);
  if (found === undefined || typeof found === "object") return false;
  const status = String(found).toLowerCase();
  const isAmong = (values: JobDefinition["done"]): boolean =>
    [values].flat().some((value) => String(value).toLowerCase() === status);
  if (isAmong(done)) return true;
  if (!isAmong(failed)) return false;
  throw new Failure("job_failed", `The job ended as "${status}": ${cutToBytes(JSON.stringify(answer.json), 2048)}`, {
    status: answer.status,
    reason: mayShowAnyRecord(call) ? undefined : reasonIn(answer.json, call),
  });
}

/** Trouble on the way says nothing about the job itself. */
function isPassing({ error, response }: Delivery): boolean {
  if (error) return error.code === "timeout" || error.code === "unreachable" || error instanceof UnresolvedError;
  return response.status === 429 || response.status >= 500;
}

function unlessPassing(error: unknown): undefined {
  if (error instanceof Failure && ["busy", "timeout", "auth_failed"].includes(error.code)) return undefined;
  throw error;
}
