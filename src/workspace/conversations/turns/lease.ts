import type { Database } from "../../../store/database.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { type Change, changeConversation } from "../change.js";
import type { QueuedTurn } from "./queue.js";

const LEASE_LOST = "lease_lost";

/** Takes a turn from whoever had it. The scheduler allows that only once their server has been silent for a while. */
export function takeLease(db: Database, id: string): Promise<QueuedTurn | undefined> {
  return db
    .updateTable("queued_turns")
    .set((column) => ({ attempt: column("attempt", "+", 1) }))
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
}

/** A change that is made only while this attempt still has the turn. A server that was given up for dead makes none. */
export function changeUnderLease<Result>(
  services: Services,
  { id, conversation_id, attempt }: QueuedTurn,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  return changeConversation(services, conversation_id, async (change) => {
    // An update, so that no other server can take the turn between this check and the commit.
    const held = await change.tx
      .updateTable("queued_turns")
      .set({ attempt })
      .where((column) => column.and({ id, attempt }))
      .returning("id")
      .executeTakeFirst();
    if (!held) throw new Problem(409, LEASE_LOST, "Another server has taken this turn.");
    return work(change);
  });
}

/** The turn was taken away, or its conversation deleted. Either way nothing more is owed from here. */
export function isLost(error: unknown): boolean {
  return error instanceof Problem && (error.code === LEASE_LOST || error.code === "not_found");
}
