import { createHash, randomUUID } from "node:crypto";
import { approvalExpiry } from "../../protocol/approval-expiry.js";
import type { Approval, History } from "../../protocol/history.js";
import { canonical, type Json, type JsonObject } from "../../protocol/json.js";
import type { Terms } from "../../protocol/rules.js";
import type { ToolProfile } from "../../tool/profile.js";
import { isCallOf } from "../history/read.js";
import type { Approvals } from "../options.js";
import type { TurnFacts } from "../turn-view.js";

export async function openApproval(
  turn: TurnFacts,
  tool: ToolProfile,
  args: JsonObject,
  terms?: Terms,
): Promise<Approval> {
  const { channel, now } = turn.context;
  const repeats = keyInDoubt(turn.history, tool.name, args);
  const shown = {
    tool: tool.name,
    arguments: args,
    nonce: randomUUID(),
    expiresAt: new Date(approvalExpiry(now.getTime(), channel)).toISOString(),
    ...(repeats && { repeats }),
    ...(terms && {
      terms: {
        digest: terms.digest,
        details: terms.details,
        detailed: terms.detailed,
        ...(terms.teamRules.length > 0 && { forTeam: true as const }),
      },
    }),
  };
  const approval = { id: idOf(turn, tool, shown), ...shown };
  await approvalsOf(turn).open?.(approval.id);
  return approval;
}

export function approvalsOf({ input, setup }: TurnFacts): Approvals {
  return input.approvals ?? setup.approvals;
}

/** Whether this is what was shown, to this visitor, for the tool as it is now. */
export function isIntact(turn: TurnFacts, tool: ToolProfile, approval: Approval): boolean {
  return approval.id === idOf(turn, tool, approval);
}

/** The key of an earlier attempt at this very write that may have gone through. A later failure settles nothing. */
export function keyInDoubt(history: History, tool: string, args: JsonObject): string | undefined {
  const attempt = history.findLast(
    (entry) => isCallOf(entry, tool, args) && (!entry.code || entry.code === "outcome_unknown"),
  );
  return attempt?.role === "tool" && attempt.code ? attempt.key : undefined;
}

/** A digest, so that whoever keeps the history cannot change what an id stands for. */
function idOf({ setup, context }: TurnFacts, tool: ToolProfile, shown: Omit<Approval, "id">): string {
  const { terms } = shown;
  const { id = null, verified = false, email = null, phone = null } = context.visitor ?? {};
  return digestAsUuid([
    [setup.toolbox.workspaceId, tool.name, tool.revision],
    [id, verified, verified ? [email, phone] : null],
    [shown.arguments, shown.nonce, shown.expiresAt, shown.repeats ?? null],
    ...(terms ? [[terms.digest, terms.details.map(({ label, value }) => [label, value]), terms.detailed]] : []),
  ]);
}

/** APIs expect a UUID as the `Idempotency-Key`. */
export function digestAsUuid(signed: Json): string {
  const hex = createHash("sha256").update(canonical(signed)).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}
