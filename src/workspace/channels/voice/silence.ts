import type { Store } from "../../../store/store.js";
import { visibleTo } from "../../conversations/sender.js";
import type { Arrival } from "../../conversations/thread.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import { awaitsCode } from "../../conversations/verification/code.js";
import { MINUTE_MS } from "../../limits.js";

/** How long a call may be silent before the caller is warned, by what they are waiting for. */
export const WARN_AFTER_MS = { nothing: 30_000, us: 10 * MINUTE_MS, person: 30 * MINUTE_MS };
/** The warning names this time. */
export const END_AFTER_WARNING_MS = MINUTE_MS;

/** A caller has reason to be silent while a turn or a job runs, a code is on its way, or a member has the call. */
export async function silenceAllowedMs(store: Store, arrival: Arrival): Promise<number> {
  const found = await visibleTo(store, arrival);
  if (!found) return WARN_AFTER_MS.nothing;
  const { conversation, thread } = found;
  if (conversation.status === "waiting") return WARN_AFTER_MS.person;
  const isWaiting =
    conversation.status === "taken" ||
    awaitsCode(store, thread) ||
    (await endOfQueue(store.db, conversation.id, "asc")) ||
    (await store.db.selectFrom("jobs").select("id").where("conversation_id", "=", conversation.id).executeTakeFirst());
  return WARN_AFTER_MS[isWaiting ? "us" : "nothing"];
}
