import type { History } from "../../protocol/history.js";
import {
  activeVerification,
  NOTHING,
  nextWaiting,
  type ServerStep,
  type Waiting,
  waitingIn,
} from "../../protocol/waiting.js";
import type { Tx } from "../../store/database.js";
import type { Change } from "./change.js";
import type { Conversation } from "./conversation.js";
import { findThread, type Thread, threadTopic } from "./thread.js";

/** What a locked conversation is waiting for. */
export function waitingOf({ conversation }: Change): Waiting {
  return conversation.waiting === null ? NOTHING : JSON.parse(conversation.waiting);
}

/** Moves the wait on. `appendHistory` calls it with every entry, so the stored value follows the history. */
export function advanceWaiting(change: Change, steps: readonly (History[number] | ServerStep)[]): Promise<void> {
  const before = waitingOf(change);
  return storeWaiting(change, steps.reduce(nextWaiting, before), stepOf(before));
}

/** The one place that derives columns from the wait. Queries and streams read those. */
async function storeWaiting(change: Change, waiting: Waiting, storedStep: Thread["step"]): Promise<void> {
  const { services, tx, conversation } = change;
  const since = waiting.for === "person" ? waiting.since : undefined;
  const status =
    conversation.status === "closed" ? "closed" : waiting.for !== "person" ? "open" : since ? "waiting" : "taken";
  Object.assign(conversation, {
    waiting: JSON.stringify(waiting),
    status,
    member: status === "taken" ? conversation.member : null,
    waiting_since: status === "waiting" && since ? Date.parse(since) : null,
    approval_id: status === "open" && waiting.for === "approval" ? waiting.approval.id : null,
  } satisfies Partial<Conversation>);

  const step = stepOf(waiting);
  if (step === storedStep || conversation.origin !== "channel") return;
  const ofConversation = tx.updateTable("threads").where("conversation_id", "=", conversation.id);
  const thread = await ofConversation.set({ step }).returning("id").executeTakeFirst();
  if (thread) await services.store.feed.publish(tx, threadTopic(thread.id));
}

function stepOf(waiting: Waiting): Thread["step"] {
  return activeVerification(waiting)?.for ?? null;
}

/** Closed is final: such a conversation takes no more messages or approvals. Follow-ups still arrive. */
export function markClosed(change: Change): Promise<void> {
  change.conversation.status = "closed";
  return advanceWaiting(change, []);
}

/**
 * Works out the wait of a conversation that has none stored: one from release 0.1.0, or from a backup. Its history
 * does not tell how far a verification had come, or that an approval was voided. Its columns do.
 */
export async function rebuildWaiting(change: Change): Promise<void> {
  const { tx, conversation } = change;
  const history = tx.selectFrom("history").select("entries").where("conversation_id", "=", conversation.id);
  let waiting = waitingIn((await history.orderBy("position").execute()).flatMap(({ entries }) => JSON.parse(entries)));
  if (conversation.approval_id === null) waiting = nextWaiting(waiting, { role: "server", did: "spend_approval" });
  const { step = null } = (await findThread(tx, "conversation_id", conversation.id)) ?? {};
  const verification = step === "code" ? "code" : "address";
  waiting = nextWaiting(waiting, { role: "assistant", content: "", verification });
  if (step === "mailing") waiting = nextWaiting(waiting, { role: "server", did: "take_address" });
  await storeWaiting(change, waiting, step);
}

/** After a restore, no approval is open: it may have been used since the backup. Each wait is worked out again. */
export async function forgetWaiting(tx: Tx): Promise<void> {
  await tx
    .updateTable("conversations")
    .set({ waiting: null, approval_id: null })
    .where(({ or, eb }) => or([eb("waiting", "!=", JSON.stringify(NOTHING)), eb("approval_id", "is not", null)]))
    .execute();
}
