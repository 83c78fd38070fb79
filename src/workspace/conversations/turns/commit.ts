import { setTimeout as pause } from "node:timers/promises";
import { languageIn } from "../../../assistant/history/read.js";
import { countUsage } from "../../agents/usage.js";
import { cancelApproval } from "../cancel-approval.js";
import type { Change } from "../change.js";
import { announceHandoff } from "../handoff.js";
import { asFollowUp, besideCard, tell } from "../tell.js";
import { continueVerification } from "../verification/steps.js";
import type { Attempt, Outcome } from "./attempt.js";
import { settleWithTeam } from "./for-team.js";
import { changeUnderLease, isLost } from "./lease.js";
import { watchJobs } from "./stored-job.js";
import { wasAskedFor } from "./writes.js";

const LONGEST_OUTAGE_MS = 30_000;
const RETRY_MS = 250;

/** What became of a write, and a job's id, may be known to this process alone, so it waits for a database that is away. */
export async function commitTurn(attempt: Attempt, outcome: Outcome): Promise<void> {
  const deadline = performance.now() + (hasActed(outcome) ? LONGEST_OUTAGE_MS : 0);
  for (let isCounted = false; ; ) {
    try {
      // First, since the tokens are spent even if the conversation is gone by now.
      if (!isCounted) await countUsage(attempt.services, attempt.conversation.workspace_id, outcome.trace?.usage);
      isCounted = true;
      return await storeOutcome(attempt, outcome);
    } catch (error) {
      if (isLost(error) || performance.now() >= deadline) throw error;
      await pause(RETRY_MS);
    }
  }
}

function hasActed({ calls, teamRequest }: Outcome): boolean {
  return teamRequest !== undefined || calls.some(({ key, result }) => key || (result.ok && result.pending));
}

/** Everything that a turn leaves behind is stored together, or not at all. */
function storeOutcome(attempt: Attempt, proposed: Outcome): Promise<void> {
  const { services, queued, draft, input, decided } = attempt;
  return changeUnderLease(services, queued, async (change) => {
    const { tx, conversation } = change;
    // It was handed back while this turn kept silent. The turn stays queued, and runs again.
    if (proposed.reply.handoff === "silent" && conversation.status === "open") return;
    const { reply, entries, calls, trace, failed } = await settleWithTeam(
      change,
      attempt,
      allowedBy(change, attempt, proposed),
    );
    const { events } = draft;
    const { handoff, asked, ...said } = { ...reply, ...(reply.text && besideCard(events)) };
    const turn = {
      id: queued.id,
      conversation_id: conversation.id,
      reply: JSON.stringify({ ...said, handoff, asked }),
      events: draft.storedLines(reply.text !== ""),
      attempt: queued.attempt,
      trace: trace && JSON.stringify(trace),
      ...(conversation.origin === "playground" && { calls: JSON.stringify(calls) }),
      // A message that got no answer is answered later, from the same page.
      ...((conversation.origin === "playground" || handoff === "silent") && { input: queued.input }),
    };
    await tx.deleteFrom("queued_turns").where("id", "=", queued.id).execute();
    await tx.insertInto("turns").values(turn).execute();
    const late = decided && { ...asFollowUp(events, draft.keptFromPage), member_id: decided.member_id ?? undefined };
    await tell(change, { ...said, ...late, turn_id: queued.id }, entries, events);

    // An approval that was voided while this turn ran, or by a restore, stays void though the turn shows it again.
    const shown = said.confirmation?.id;
    const isRevived = shown && shown !== change.before.approval_id && wasAskedFor(attempt.history, shown);
    if (shown && (isRevived || shown !== conversation.approval_id)) await cancelApproval(change, shown);
    if (failed && !input.resume && !decided) await cancelApproval(change, change.before.approval_id);
    conversation.language = languageIn(entries) ?? conversation.language;
    if (failed) conversation.flag ??= "turn_failed";
    await announceHandoff(change);
    await continueVerification(change, attempt.conversation, { ...said, ...late });
    await watchJobs(change, attempt, calls);
  });
}

/** When a member stepped in during the turn, the assistant keeps quiet, unless it has set something going. */
function allowedBy({ conversation }: Change, attempt: Attempt, outcome: Outcome): Outcome {
  if (attempt.decided || conversation.status !== "taken" || attempt.conversation.status === "taken") return outcome;
  if (hasActed(outcome)) return { ...outcome, entries: outcome.entries.filter(({ role }) => role !== "handoff") };
  // A press of a button is no question to answer later, and its reply says that nothing was done.
  if (attempt.input.confirm && outcome.calls.length === 0)
    return { ...outcome, reply: { text: outcome.reply.text, handoff: "silent" }, entries: [] };
  const entries = outcome.entries.filter(({ role }) => role === "user" || role === "tool");
  return { ...outcome, reply: { text: "", handoff: "silent" }, entries };
}
