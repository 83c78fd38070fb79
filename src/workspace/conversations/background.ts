import type { Services } from "../services.js";
import { advanceRequest } from "./advance-team-request.js";
import { applyRetention, RETENTION_TASK } from "./delete.js";
import { HANDOFF_MAIL_TASK, mailHandoff, WAIT_TASK, watchWait } from "./handoff.js";
import { mailCode } from "./mail-code.js";
import { mailOutcome } from "./mail-outcome.js";
import { pollStoredJob } from "./poll-job.js";
import { mailRequest, REQUEST_MAIL_TASK } from "./team-requests/announce.js";
import { OUTCOME_MAIL_TASK } from "./team-requests/end.js";
import { REQUEST_TASK } from "./team-requests/stored-request.js";
import { TURNS_TASK } from "./turns/queue.js";
import { runNextTurn } from "./turns/run.js";
import { JOB_TASK } from "./turns/stored-job.js";
import { CODE_TASK } from "./verification/code.js";

/** More than a server can begin before a call times out, so that turns stuck on one API never keep others waiting. */
const TURNS_AT_ONCE = 4096;

/** Registers the tasks for turns, slow jobs, handoffs, requests for the team, email codes and retention. */
export async function startConversationWork(services: Services): Promise<void> {
  const { scheduler, transaction } = services.store;
  scheduler.handle(TURNS_TASK, (id) => runNextTurn(services, id), TURNS_AT_ONCE);
  scheduler.handle(JOB_TASK, (id) => pollStoredJob(services, id));
  scheduler.handle(WAIT_TASK, (id) => watchWait(services, id));
  scheduler.handle(HANDOFF_MAIL_TASK, (id) => mailHandoff(services, id));
  scheduler.handle(REQUEST_TASK, (id) => advanceRequest(services, id));
  scheduler.handle(REQUEST_MAIL_TASK, (id) => mailRequest(services, id));
  scheduler.handle(OUTCOME_MAIL_TASK, (id) => mailOutcome(services, id));
  scheduler.handle(CODE_TASK, (id) => mailCode(services, id));
  scheduler.handle(RETENTION_TASK, () => applyRetention(services));
  await transaction((tx) => scheduler.wake(tx, RETENTION_TASK, "all"));
}
