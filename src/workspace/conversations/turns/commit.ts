import { languageIn } from "../../../assistant/history/read.js";
import { watchJobs } from "../../jobs/stored-job.js";
import { countUsage } from "../../usage/usage.js";
import type { Change } from "../change.js";
import { followHandoff } from "../handoff.js";
import { besideCard, tell } from "../tell.js";
import type { Attempt, Outcome } from "./attempt.js";
import { changeUnderLease } from "./lease.js";

/** Everything that a turn leaves behind is stored together, or not at all. */
export function commitTurn(attempt: Attempt, proposed: Outcome): Promise<void> {
  const { services, queued, draft, input } = attempt;
  return changeUnderLease(services, queued, async (change) => {
    const { tx, conversation } = change;
    const { reply, entries, calls, trace, failed } = allowedBy(change, attempt, proposed);
    const { handoff, ...said } = { ...reply, ...(reply.text && besideCard(draft.events)) };
    const turn = {
      id: queued.id,
      conversation_id: conversation.id,
      reply: JSON.stringify({ ...said, handoff }),
      events: draft.lines,
      attempt: queued.attempt,
      trace: trace && JSON.stringify(trace),
      calls: conversation.origin === "playground" ? JSON.stringify(calls) : null,
    };
    await tx.deleteFrom("queued_turns").where("id", "=", queued.id).execute();
    await tx.insertInto("turns").values(turn).execute();
    await tell(change, { ...said, turn_id: queued.id }, entries, draft.events);

    const mayApprove = conversation.status === "open" || conversation.status === "waiting";
    if (!input.resume || said.confirmation) conversation.approval_id = (mayApprove && said.confirmation?.id) || null;
    conversation.language = languageIn(entries) ?? conversation.language;
    if (failed) conversation.flag ??= "turn_failed";
    await followHandoff(change, entries);
    await watchJobs(change, attempt, calls);
    await countUsage(services, tx, conversation.workspace_id, trace?.usage);
  });
}

/** When a member stepped in during the turn, the assistant keeps quiet, unless it has set something going. */
function allowedBy({ conversation }: Change, attempt: Attempt, outcome: Outcome): Outcome {
  if (conversation.status !== "taken" || attempt.conversation.status === "taken") return outcome;
  const acted = outcome.calls.some(({ key, result }) => key || (result.ok && result.pending));
  if (acted) return { ...outcome, entries: outcome.entries.filter(({ role }) => role !== "handoff") };
  const entries = outcome.entries.filter(({ role }) => role === "user" || role === "tool");
  return { ...outcome, reply: { text: "", handoff: "silent" }, entries };
}
