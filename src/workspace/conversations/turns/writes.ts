import type { TurnCall } from "../../../assistant/assistant-interface.js";
import type { Approvals, Claim } from "../../../assistant/options.js";
import type { History } from "../../../protocol/history.js";
import type { CallFailure } from "../../../protocol/result.js";
import type { Database } from "../../../store/database.js";
import { checkRoom } from "../team-requests/room.js";
import { advanceWaiting } from "../waiting.js";
import type { Attempt } from "./attempt.js";
import { isStillApproved } from "./for-team.js";
import { changeUnderLease } from "./lease.js";

export const INTERRUPTED: CallFailure = {
  ok: false,
  code: "outcome_unknown",
  text: "The request may or may not have been carried out. Do not say that it was, or that it was not.",
  detail: "The server stopped while this write was being sent. Look for its Idempotency-Key at the API.",
  durationMs: 0,
};

/**
 * The approvals of one attempt at a turn, kept in the database. A write with lookups is `checking` until they have
 * passed, so a crash among them leaves no doubt: it was not sent, and the turn can run again.
 */
export function approvalsOf(attempt: Attempt): Approvals {
  const { services, conversation, context, decided } = attempt;
  const checking = new Set<string>();
  return {
    async open(_, forTeam): Promise<void> {
      if (forTeam && !decided) await checkRoom(services, conversation, context.visitor, forTeam);
    },
    claim(claim): Promise<boolean> {
      if (attempt.tools?.stored.get(claim.tool)?.tool.lookups.length) checking.add(claim.id);
      return claimWrite(attempt, claim, checking.has(claim.id) ? "checking" : "sending");
    },
    beforeSend: (claim) => !checking.delete(claim.id) || claimWrite(attempt, claim, "sending"),
    async settle({ id }, result): Promise<void> {
      const settled = { state: "settled", result: JSON.stringify(result) } as const;
      // A server that was given up for dead must not call a write refused that another has sent since.
      const state = checking.has(id) ? "checking" : "sending";
      await services.store.db
        .updateTable("writes")
        .set(settled)
        .where((column) => column.and({ id, state }))
        .execute();
    },
  };
}

/** Whether an earlier turn asked the visitor for this approval. */
export function wasAskedFor(history: History, id: string): boolean {
  return history.some((entry) => entry.role === "assistant" && entry.approval?.id === id);
}

/**
 * Spends the approval, if the write has one, and stores the write: both or neither. No write leaves once a
 * member has taken over, or the conversation is closed, unless the team approved it.
 */
function claimWrite(
  { services, queued, history, decided }: Attempt,
  { id, tool, arguments: args, key, revision }: Claim,
  state: "checking" | "sending",
): Promise<boolean> {
  const needsApproval = wasAskedFor(history, id);
  return changeUnderLease(services, queued, async (change) => {
    const { tx, conversation } = change;
    const isStopped = conversation.status === "taken" || conversation.status === "closed";
    if (decided ? !(await isStillApproved(change, decided)) : isStopped) return false;
    const write = { id, turn_id: queued.id };
    const ownRow = tx
      .updateTable("writes")
      .set({ state })
      .where((column) => column.and({ ...write, state: "checking" }));
    if (await ownRow.returning("id").executeTakeFirst()) return true;
    if (!decided) {
      if (needsApproval && conversation.approval_id !== id) return false;
      await advanceWaiting(change, [{ role: "server", did: "spend_approval" }]);
    }
    const call = JSON.stringify({ tool, arguments: args, key, claim: { id, revision } });
    await tx
      .insertInto("writes")
      .values({ ...write, state, call })
      .execute();
    return true;
  });
}

/** What earlier attempts at a turn sent, each with its `claim`. One that has no result stored has an unknown outcome. */
export async function readWrites(db: Database, turnId: string): Promise<TurnCall[]> {
  const rows = await db
    .selectFrom("writes")
    .selectAll()
    .where("turn_id", "=", turnId)
    .where("state", "!=", "checking")
    .execute();
  return rows.map(({ call, result }) => ({ ...JSON.parse(call), result: result ? JSON.parse(result) : INTERRUPTED }));
}
