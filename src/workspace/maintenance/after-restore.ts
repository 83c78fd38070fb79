import type { Tx } from "../../store/database.js";
import { BUDGET_MAIL_TASK } from "../agents/usage.js";
import { voidChannelWork } from "../channels/after-restore.js";
import { forgetMailboxPlaces } from "../channels/email/after-restore.js";
import { voidAfterRestore } from "../conversations/after-restore.js";
import { HANDOFF_MAIL_TASK } from "../conversations/handoff.js";
import { REQUEST_MAIL_TASK } from "../conversations/team-requests/announce.js";
import { voidRequests } from "../conversations/team-requests/cancel.js";
import { OUTCOME_MAIL_TASK } from "../conversations/team-requests/end.js";
import { voidCodes } from "../conversations/verification/steps.js";
import { suspendAccess } from "../team/suspension.js";

/** Tasks that do nothing but send. */
const SENDING_TASKS = [HANDOFF_MAIL_TASK, REQUEST_MAIL_TASK, OUTCOME_MAIL_TASK, BUDGET_MAIL_TASK];

/** What a restore undoes. Work that was waiting may have been done since the backup, and access may have been taken away. */
export const AFTER_RESTORE: ((tx: Tx, now: number) => Promise<void>)[] = [
  voidAfterRestore,
  voidRequests,
  voidDeliveries,
  voidCodes,
  voidChannelWork,
  forgetMailboxPlaces,
  dropSendingTasks,
  suspendAccess,
  signVisitorsOut,
];

/** A visitor who proved an address by code may have signed out since. */
async function signVisitorsOut(tx: Tx): Promise<void> {
  await tx.updateTable("threads").set({ proven_until: 1 }).where("proven_until", "is not", null).execute();
}

/** They stay in the list of failures, from where an owner can send one again. */
async function voidDeliveries(tx: Tx): Promise<void> {
  await tx
    .updateTable("deliveries")
    .set({ status: "failed", due_at: null, error: "Voided by a restore: it may have been sent after the backup." })
    .where("status", "=", "pending")
    .execute();
}

async function dropSendingTasks(tx: Tx): Promise<void> {
  await tx.deleteFrom("tasks").where("kind", "in", SENDING_TASKS).execute();
}
