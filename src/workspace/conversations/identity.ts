import type { Visitor } from "../../protocol/visitor.js";
import { Problem } from "../problem.js";
import { cancelApproval } from "./cancel-approval.js";
import type { Change } from "./change.js";
import { visitorOf } from "./conversation.js";
import { queueTurn, type TurnInput } from "./turns/queue.js";

/**
 * An anonymous visitor has proven who they are. The message that waited for that is answered in the turn whose id this
 * gives. A conversation never passes from one proven identity to another: close it and start a new one.
 */
export async function identifyVisitor(
  change: Change,
  visitor: Visitor,
  setting: Omit<TurnInput, "text" | "confirm"> = {},
): Promise<string> {
  const { conversation } = change;
  const known = visitorOf(conversation);
  if (conversation.status === "closed" || (known?.verified && known.id !== visitor.id))
    throw new Problem(409, "other_identity", "This conversation is another visitor's. Start a new one.");
  Object.assign(conversation, { visitor_id: visitor.id, visitor: JSON.stringify(visitor) });
  await cancelApproval(change);
  return queueTurn(change, { ...setting, resume: true });
}
