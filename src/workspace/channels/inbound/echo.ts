import type { Echo } from "../../../channels/events.js";
import type { Store } from "../../../store/store.js";
import type { Change } from "../../conversations/change.js";
import { appendHistory } from "../../conversations/history.js";
import { findRepeated, postMessage } from "../../conversations/messages.js";
import { holding, inThread } from "../../conversations/sender.js";
import { takeOver } from "../../conversations/team.js";
import { findThread, type Thread, threadId } from "../../conversations/thread.js";
import type { Services } from "../../services.js";
import { adapterFor } from "../adapters.js";
import { outgoingOf } from "../outbound/outgoing.js";
import { nextPart } from "../outbound/progress.js";
import { findSentPart } from "../outbound/sent-parts.js";
import { arrivalOf, findPeer, keepRoute } from "../peer.js";
import type { EventRow } from "./store-events.js";

const LOOK_AGAIN_MS = 500;
/** Nobody reads a message and answers it this fast. The vendor's own instant replies do, and carry no other mark. */
const INSTANT_MS = 3000;

/** A message that we did not send was written by a person in the vendor's own app, who then has the conversation. */
export async function takeEcho(services: Services, row: EventRow, echo: Echo): Promise<number | undefined> {
  const { store } = services;
  if (await findSentPart(store, store.db, row, echo.id)) return undefined;
  const arrival = arrivalOf(row, echo.peer);
  const work = (change: Change): Promise<number | undefined> => enter(change, row, echo);
  // An echo says nothing of who the visitor is, so it must not end their conversation.
  const thread =
    (await findThread(store.db, "id", threadId(store, arrival))) ?? (await threadOfVisitor(store, row, echo));
  return thread ? holding(services, thread, work) : inThread(services, arrival, {}, work);
}

/** An echo may name the person by a number alone, where their own messages also have a user id. */
function threadOfVisitor({ db }: Store, { workspace_id, kind }: EventRow, { peer }: Echo): Promise<Thread | undefined> {
  return db
    .selectFrom("conversations")
    .innerJoin("threads", "threads.conversation_id", "conversations.id")
    .selectAll("threads")
    .where((column) => column.and({ workspace_id, channel: kind, visitor_id: peer.visitor.id }))
    .orderBy("updated_at", "desc")
    .limit(1)
    .executeTakeFirst();
}

async function enter(change: Change, row: EventRow, { id, at, peer, text }: Echo): Promise<number | undefined> {
  const { services, tx, conversation } = change;
  const { store } = services;
  const unacknowledged = await tx
    .selectFrom("sends")
    .selectAll()
    .where("conversation_id", "=", conversation.id)
    .where("status", "in", ["sending", "outcome_unknown"])
    .execute();
  // It can come before the answer to our own send, which has its id.
  if (unacknowledged.some(({ status }) => status === "sending")) return store.now() + LOOK_AGAIN_MS;
  if ((await findSentPart(store, tx, row, id)) || (await findRepeated(change, { id: row.id, role: "member" })))
    return undefined;
  const { sending } = await adapterFor(services, row.kind);
  for (const send of unacknowledged) {
    const part = sending?.compose(await outgoingOf(change, send))[nextPart(send)];
    if (part?.text === text) return undefined;
  }

  const isInstant = await isInstantReply(change, at);
  // The message that an instant reply answers may be just behind it.
  if (at && !isInstant && store.now() < row.received_at + LOOK_AGAIN_MS) return row.received_at + LOOK_AGAIN_MS;
  await keepRoute(change, peer);
  if (!isInstant || conversation.status === "taken") {
    await takeOver(change, { name: conversation.member ?? `The ${row.kind} app` });
    await appendHistory(change, [{ role: "member", content: text }]);
  }
  await postMessage(change, { id: row.id, role: "member", text });
  return undefined;
}

async function isInstantReply(change: Change, at: number | undefined): Promise<boolean> {
  const writtenAt = (await findPeer(change))?.written_at;
  return !!at && !!writtenAt && Math.abs(at - writtenAt) <= INSTANT_MS;
}
