import { BUDGET_MAIL_TASK, mailBudget } from "../../workspace/agents/usage.js";
import { applyRetention, RETENTION_TASK } from "../../workspace/conversations/delete.js";
import { HANDOFF_MAIL_TASK, mailHandoff, WAIT_TASK, watchWait } from "../../workspace/conversations/handoff.js";
import { pollStoredJob } from "../../workspace/conversations/poll-job.js";
import { TURNS_TASK } from "../../workspace/conversations/turns/queue.js";
import { runNextTurn } from "../../workspace/conversations/turns/run.js";
import { JOB_TASK } from "../../workspace/conversations/turns/stored-job.js";
import type { Feature } from "../http/route.js";
import { inboxRoutes } from "./inbox.js";
import { messageRoutes } from "./messages.js";
import { recordRoutes } from "./records.js";

/** More than a server can begin before a call times out, so that turns stuck on one API never keep others waiting. */
const TURNS_AT_ONCE = 4096;

export const conversations: Feature = {
  routes: [...inboxRoutes, ...messageRoutes, ...recordRoutes],
  async start(services): Promise<void> {
    const { scheduler, transaction } = services.store;
    scheduler.handle(TURNS_TASK, (id) => runNextTurn(services, id), TURNS_AT_ONCE);
    scheduler.handle(JOB_TASK, (id) => pollStoredJob(services, id));
    scheduler.handle(WAIT_TASK, (id) => watchWait(services, id));
    scheduler.handle(HANDOFF_MAIL_TASK, (id) => mailHandoff(services, id));
    scheduler.handle(BUDGET_MAIL_TASK, (id) => mailBudget(services, id));
    scheduler.handle(RETENTION_TASK, () => applyRetention(services));
    await transaction((tx) => scheduler.wake(tx, RETENTION_TASK, "all"));
  },
};
