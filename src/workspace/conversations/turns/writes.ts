import type { TurnCall } from "../../../assistant/assistant-interface.js";
import { standingRequest } from "../../../assistant/history/read.js";
import type { Approvals, Claim } from "../../../assistant/options.js";
import type { CallFailure } from "../../../protocol/result.js";
import type { Database } from "../../../store/database.js";
import { perServer, type Services } from "../../services.js";
import type { Attempt } from "./attempt.js";
import { changeUnderLease } from "./lease.js";

export const INTERRUPTED: CallFailure = {
  ok: false,
  code: "outcome_unknown",
  text: "The request may or may not have been carried out. Do not say that it was, or that it was not.",
  detail: "The server stopped while this write was being sent. Look for its Idempotency-Key at the API.",
  durationMs: 0,
};

/** By conversation. The scheduler runs one at a time for each. */
export const runningAttempts = perServer(() => new Map<string, Attempt>());

export function storedApprovals(services: Services): Approvals {
  return {
    claim(claim): Promise<boolean> | boolean {
      const attempt = runningAttempts(services).get(claim.conversationId ?? "");
      return attempt ? claimWrite(attempt, claim) : false;
    },
    async settle({ id }, result): Promise<void> {
      const settled = { state: "settled", result: JSON.stringify(result) } as const;
      await services.store.db.updateTable("writes").set(settled).where("id", "=", id).execute();
    },
  };
}

/** Spends the approval and stores the write as `sending`, both or neither. A write that needs no approval has none to spend. */
function claimWrite(
  { services, queued, history }: Attempt,
  { id, tool, arguments: args, key }: Claim,
): Promise<boolean> {
  const wasAskedFor = standingRequest(history)?.approval?.id === id;
  return changeUnderLease(services, queued, async ({ tx, conversation }) => {
    if (conversation.status === "taken" || (wasAskedFor && conversation.approval_id !== id)) return false;
    conversation.approval_id = null;
    const call = JSON.stringify({ tool, arguments: args, key });
    await tx.insertInto("writes").values({ id, turn_id: queued.id, state: "sending", call }).execute();
    return true;
  });
}

/** What earlier attempts at a turn sent. One that has no result stored has an unknown outcome. */
export async function readWrites(db: Database, turnId: string): Promise<TurnCall[]> {
  const rows = await db.selectFrom("writes").selectAll().where("turn_id", "=", turnId).execute();
  return rows.map(({ call, result }) => ({ ...JSON.parse(call), result: result ? JSON.parse(result) : INTERRUPTED }));
}
