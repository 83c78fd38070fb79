import type { StartedJob, TurnCall } from "../../../assistant/assistant-interface.js";
import type { CallSuccess, PendingJob } from "../../../protocol/result.js";
import type { Database } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Change } from "../change.js";
import type { Attempt } from "./attempt.js";
import { changeUnderLease } from "./lease.js";
import type { QueuedTurn } from "./queue.js";

export const JOB_TASK = "job";

export const LONGEST_JOB_MS = 5 * 60_000;

const POLL_EVERY_MS = 4000;
const STARTED: CallSuccess = {
  ok: true,
  status: 202,
  data: null,
  text: "The job was started. Its result will follow.",
  empty: false,
  truncated: false,
  cached: false,
  durationMs: 0,
};

/** However long the API asks to be left alone, the visitor hears when the time is up. */
export function nextPoll({ retryAfterMs = 0 }: PendingJob, startedAt: number, now: number): number {
  return Math.min(now + Math.max(POLL_EVERY_MS, retryAfterMs), startedAt + LONGEST_JOB_MS);
}

/** Called as soon as a job's id arrives. Nothing polls it until its turn is committed, by this attempt or a later one. */
export function storeJob(attempt: Attempt, job: StartedJob, revision: string): Promise<void> {
  const { services, queued } = attempt;
  const { vault, now } = services.store;
  const { userToken = "", ...context } = attempt.context;
  const id = newId("job", now());
  const row = {
    id,
    conversation_id: queued.conversation_id,
    turn_id: queued.id,
    call: JSON.stringify(job),
    revision,
    context: JSON.stringify(context),
    sealed: vault.seal("jobs", id, userToken),
    started_at: now(),
  };
  attempt.jobs.push(row);
  return changeUnderLease(services, queued, ({ tx }) => saveJobs(tx, attempt));
}

async function saveJobs(db: Database, { jobs }: Attempt): Promise<void> {
  if (jobs.length === 0) return;
  await db
    .insertInto("jobs")
    .values(jobs)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function readStartedJobs(db: Database, { id, conversation_id }: QueuedTurn): Promise<TurnCall[]> {
  const jobs = await jobsOfTurn(db, conversation_id, id);
  return jobs.map(({ job: { pending, ...call } }) => ({ ...call, result: { ...STARTED, pending } }));
}

/** At a turn's commit: the jobs that it left running go to the queue, and those that it saw end are dropped. */
export async function watchJobs(
  { services, tx, conversation }: Change,
  attempt: Attempt,
  calls: TurnCall[],
): Promise<void> {
  if (calls.length === 0) return;
  await saveJobs(tx, attempt);
  const { scheduler, now } = services.store;
  const running = calls.flatMap(({ result }) => (result.ok && result.pending) || []);
  for (const { id, job, started_at } of await jobsOfTurn(tx, conversation.id, attempt.queued.id)) {
    const pending = running.find((one) => one.tool === job.pending.tool && one.id === job.pending.id);
    if (pending) await scheduler.wake(tx, JOB_TASK, id, nextPoll(pending, started_at, now()));
    else await tx.deleteFrom("jobs").where("id", "=", id).execute();
  }
}

async function jobsOfTurn(
  db: Database,
  conversation_id: string,
  turn_id: string,
): Promise<{ id: string; job: StartedJob; started_at: number }[]> {
  const rows = await db
    .selectFrom("jobs")
    .select(["id", "call", "started_at"])
    .where((column) => column.and({ conversation_id, turn_id }))
    .orderBy("id")
    .execute();
  return rows.map(({ call, ...row }) => ({ ...row, job: JSON.parse(call) }));
}
