import type { TeamRequest } from "../../../protocol/team-request.js";
import type { Visitor } from "../../../protocol/visitor.js";
import type { Services } from "../../services.js";
import type { Conversation } from "../conversation.js";
import { provenBy, undecidedOf } from "./same-visitor.js";
import { callOf, requestOf } from "./stored-request.js";

/**
 * Throws if too many requests are waiting for one more. This comes before the visitor is told that a person will decide,
 * and that promise is always kept. So requests that are made at the same moment can pass a limit.
 */
export async function checkRoom(
  { store: { db }, settings: { limits } }: Services,
  conversation: Conversation,
  visitor: Visitor | undefined,
  call: Pick<TeamRequest, "tool" | "arguments">,
): Promise<void> {
  const proven = provenBy(visitor);
  const theirs = await undecidedOf(db, conversation, proven);
  if (theirs.some((row) => callOf(requestOf(row)) === callOf(call))) return;
  if (new Set(theirs.map(({ request_id }) => request_id)).size >= limits.visitor_team_requests)
    throw new Error("Too many of this visitor's requests wait for the team. The limit is visitor_team_requests.");
  if (proven.visitor_id !== null) return;
  // Somebody who has proven nothing can come back as a new visitor, so all of those share a second limit.
  const { count } = await db
    .selectFrom("team_requests")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("workspace_id", "=", conversation.workspace_id)
    .where("visitor_id", "is", null)
    .where("open", "=", 1)
    .executeTakeFirstOrThrow();
  if (count >= limits.unverified_team_requests)
    throw new Error("Too many unverified visitors' requests wait for the team. The limit is unverified_team_requests.");
}
