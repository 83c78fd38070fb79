import type { DecisionBody, TeamRequestView } from "../../../api/team-requests.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { readRequest } from "./read.js";
import { lockRequests, updateRequest } from "./stored-request.js";

/** Stores a member's decision. Only the first counts. The request's task then carries it out. */
export function decideRequest(
  { store }: Services,
  caller: Caller,
  id: string,
  status: "approved" | "declined",
  { note }: DecisionBody,
): Promise<TeamRequestView> {
  return store.transaction(async (tx) => {
    await lockRequests(store, tx, caller.workspaceId);
    const request = await readRequest(tx, caller.workspaceId, id);
    const now = store.now();
    if (request.status !== "waiting" || now >= Date.parse(request.lapses_at))
      throw new Problem(409, "request_not_waiting", whyNotWaiting(request));
    await updateRequest(store, tx, id, {
      status,
      decided_by: caller.account?.name ?? caller.name,
      member_id: caller.memberId ?? caller.id,
      decided_at: now,
      note: note?.toWellFormed() || null,
    });
    await recordChange(tx, caller, `team_request.${status}`, `${request.tool} in ${request.conversation_id}`, now);
    return readRequest(tx, caller.workspaceId, id);
  });
}

function whyNotWaiting({ status, decided_by }: TeamRequestView): string {
  if (decided_by !== null) return `${decided_by} has already ${status} this request.`;
  if (status === "replaced") return "The visitor has asked again, and something has changed. Look at the new request.";
  return status === "cancelled" ? "This request was cancelled." : "This request has lapsed.";
}
