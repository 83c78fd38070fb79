import type { Tx } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Services } from "../services.js";
import { cancelApproval } from "./cancel-approval.js";
import { beginChange, type Change, changeConversation, saveChange } from "./change.js";
import { type Conversation, findConversation, visitorOf } from "./conversation.js";
import { identifyVisitor } from "./identity.js";
import {
  type Arrival,
  beginThread,
  findThread,
  HOLDER,
  statedBy,
  type Thread,
  threadId,
  threadTopic,
  updateThread,
} from "./thread.js";
import type { TurnInput } from "./turns/queue.js";
import { markClosed } from "./waiting.js";

/** Where the visitor is: their page, language and time zone. */
export type Setting = Omit<TurnInput, "text" | "confirm">;

/**
 * How an arrival stands to its thread. It is the `same` person; or brings a `proof` for a thread that had none; or
 * comes `unproven` to one that had; or the thread is `over`, since its identity has lapsed or is another.
 */
function standingOf(store: Store, thread: Thread, arrival: Arrival): "same" | "proof" | "unproven" | "over" {
  const stated = statedBy(store, arrival);
  if (thread.proven_until !== null && thread.proven_until <= store.now()) return "over";
  if (stated === thread.stated) return "same";
  const wasProven = thread.stated !== null && !thread.stated.startsWith(HOLDER);
  if (stated === null || (wasProven && !arrival.visitor?.verified)) return "unproven";
  return thread.stated === null && thread.proven_until === null ? "proof" : "over";
}

/** The conversation that an arrival may read as things are. It changes nothing. */
export async function visibleTo(
  store: Store,
  arrival: Arrival,
): Promise<{ thread: Thread; conversation: Conversation } | undefined> {
  const thread = await findThread(store.db, "id", threadId(store, arrival));
  if (!thread || standingOf(store, thread, arrival) !== "same") return undefined;
  const conversation = await findConversation(store.db, thread.conversation_id);
  return conversation && { thread, conversation };
}

export interface Entered {
  change: Change;
  thread: Thread;
  /** The sender's last conversation was closed just now, with an approval still open. */
  lostApproval: boolean;
}

/** Finds and locks the conversation that this arrival writes in. It is a new one if the identity has changed. */
export async function enterThread(services: Services, tx: Tx, arrival: Arrival, setting: Setting): Promise<Entered> {
  const { store } = services;
  let lostApproval = false;
  let language: string | null = null;
  for (;;) {
    const found = (await findThread(tx, "id", threadId(store, arrival))) ?? (await beginThread(store, tx, arrival));
    if (!found) continue;
    const change = await beginChange(services, tx, found.conversation_id);
    // Read again, since another request may have changed or ended it before the lock was ours.
    const thread = await findThread(tx, "conversation_id", found.conversation_id);
    if (!thread) continue;
    const standing = standingOf(store, thread, arrival);
    if (standing === "same" || standing === "proof") {
      await acceptProof(change, thread, arrival, setting);
      if (lostApproval) change.conversation.language ??= language;
      return { change, thread, lostApproval };
    }
    // Their message may be the yes, and they no longer see the old conversation. Another person is told nothing.
    const isOther = standing === "over" && statedBy(store, arrival) !== thread.stated;
    lostApproval = change.conversation.approval_id !== null && !isOther;
    language = change.conversation.language;
    await endThread(change, thread);
    await saveChange(change);
  }
}

/** Runs `work` in that conversation, for anything but a visitor's message. */
export function inThread<Result>(
  services: Services,
  arrival: Arrival,
  setting: Setting,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  return services.store.transaction(async (tx) => {
    const { change } = await enterThread(services, tx, arrival, setting);
    const result = await work(change);
    await saveChange(change);
    return result;
  });
}

/**
 * For somebody who only looks. To come without proof ends nothing, since a page can be slower to say who is signed in
 * than its widget is to ask. Gives the turn that answers a message which waited for this proof.
 */
export async function noteArrival(services: Services, arrival: Arrival, setting: Setting): Promise<string | undefined> {
  const { store } = services;
  const found = await findThread(store.db, "id", threadId(store, arrival));
  const isKnown = found && standingOf(store, found, arrival) === "same" && !extendsProof(found, arrival);
  return holding(services, isKnown ? undefined : found, async (change, thread) => {
    const standing = standingOf(store, thread, arrival);
    if (standing === "over") return void (await endThread(change, thread));
    return standing === "unproven" ? undefined : acceptProof(change, thread, arrival, setting);
  });
}

export async function leaveThread(services: Services, arrival: Arrival): Promise<void> {
  const { store } = services;
  await holding(services, await findThread(store.db, "id", threadId(store, arrival)), endThread);
}

/** Runs `work` on the thread as it is once its conversation is held, unless it has ended by then. */
export async function holding<Result>(
  services: Services,
  found: Thread | undefined,
  work: (change: Change, thread: Thread) => Promise<Result>,
): Promise<Result | undefined> {
  if (!found) return undefined;
  return changeConversation(services, found.conversation_id, async (change) => {
    const thread = await findThread(change.tx, "conversation_id", found.conversation_id);
    return thread && work(change, thread);
  });
}

async function endThread(change: Change, { id }: Thread): Promise<void> {
  // Closed first, so that the line about the approval is not sent to whoever holds the channel now.
  const { approval_id } = change.conversation;
  await markClosed(change);
  await cancelApproval(change, approval_id);
  await change.tx.deleteFrom("threads").where("id", "=", id).execute();
  await change.services.store.feed.publish(change.tx, threadTopic(id));
}

function extendsProof({ stated_until }: Thread, { until = 0 }: Arrival): boolean {
  return until > (stated_until ?? 0);
}

async function acceptProof(
  change: Change,
  thread: Thread,
  arrival: Arrival,
  setting: Setting,
): Promise<string | undefined> {
  const { conversation, services } = change;
  const { visitor, until: stated_until } = arrival;
  const stated = statedBy(services.store, arrival);
  const isNew = stated !== thread.stated;
  if (isNew) await updateThread(change, thread, { stated, stated_until, sealed: null });
  if (!visitor?.verified) return undefined;
  if (isNew) return identifyVisitor(change, visitor, setting);
  if (thread.stated_until !== null && thread.stated_until <= services.store.now()) await cancelApproval(change);
  if (extendsProof(thread, arrival)) await updateThread(change, thread, { stated_until });
  conversation.visitor = JSON.stringify({ ...visitorOf(conversation), name: visitor.name, claims: visitor.claims });
  return undefined;
}
