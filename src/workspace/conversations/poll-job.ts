import type { StartedJob, TurnContext } from "../../assistant/assistant-interface.js";
import type { CallResult } from "../../protocol/result.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { toolboxAtRevision } from "../tools/toolbox-with.js";
import { changeConversation } from "./change.js";
import { findConversation } from "./conversation.js";
import { readHistory } from "./history.js";
import { closeRow, endingOf, markOf } from "./team-requests/end.js";
import { rowsIn } from "./team-requests/stored-request.js";
import { postFollowUp } from "./tell.js";
import { answererFor } from "./turns/assistant.js";
import { LONGEST_JOB_MS, nextPoll } from "./turns/stored-job.js";

/** Polls a job once, also one that is found overdue. Gives the time of the next poll, or posts the follow-up. */
export async function pollStoredJob(services: Services, id: string): Promise<number | undefined> {
  const { db, vault, now } = services.store;
  const row = await db.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
  const conversation = row && (await findConversation(db, row.conversation_id));
  if (!row || !conversation) return undefined;
  const { pending, ...call }: StartedJob = JSON.parse(row.call);
  const userToken = vault.open("jobs", id, row.sealed) || undefined;
  const context: TurnContext = { language: conversation.language ?? undefined, ...JSON.parse(row.context), userToken };
  const workspace = await currentWorkspace(services, conversation.workspace_id);
  const toolbox = await toolboxAtRevision(services, workspace, call.tool, row.revision);
  const result = await toolbox.resume(pending, context, { kind: "poll" });
  const running = result.ok && result.pending;
  if (running && now() < row.started_at + LONGEST_JOB_MS) return nextPoll(running, row.started_at, now());

  const { assistant, keptFromPage } = await answererFor(services, workspace, conversation.agent_id);
  const ended = { ...call, result: call.key ? asAcceptedWrite(result) : result };
  const followUp = assistant.followUp({
    ...ended,
    history: await readHistory(services, conversation.id),
    context,
    showRawResults: conversation.origin === "playground",
  });
  await changeConversation(services, conversation.id, async (change) => {
    // Whoever deletes the job posts its follow-up.
    if (!(await change.tx.deleteFrom("jobs").where("id", "=", id).returning("id").executeTakeFirst())) return;
    const { turn_id } = row;
    const approved = (await rowsIn(change.tx, conversation.id)).find((one) => one.open && one.turn_id === turn_id);
    await postFollowUp(change, followUp, keptFromPage, { turn_id, ...(approved && markOf(approved)) });
    if (approved) await closeRow(change, approved, endingOf(ended));
    if (running && call.key) change.conversation.flag = "outcome_unknown";
  });
  return undefined;
}

/** A write whose tool has since been deleted was accepted all the same, and must not be reported as not done. */
function asAcceptedWrite(result: CallResult): CallResult {
  return !result.ok && result.code === "unknown_tool" ? { ...result, accepted: true } : result;
}
