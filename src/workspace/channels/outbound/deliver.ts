import type { Outgoing, Part, Sending, SendResult } from "../../../channels/adapter.js";
import type { Json } from "../../../protocol/json.js";
import type { Database } from "../../../store/database.js";
import { type Change, changeConversation } from "../../conversations/change.js";
import { findThread } from "../../conversations/thread.js";
import { isLost } from "../../conversations/turns/lease.js";
import type { Services } from "../../services.js";
import { isChannelKind } from "../adapters.js";
import { findPeer } from "../peer.js";
import { type Connected, connect, findChannel, noteFault, safeToShow } from "../stored-channel.js";
import { lateOutcomeOf } from "./late-outcome.js";
import { outgoingOf } from "./outgoing.js";
import { afterSend, nextPart } from "./progress.js";
import { type Send, updateSend } from "./sends.js";
import { keepSentPart } from "./sent-parts.js";

/** The pause after each attempt that the vendor certainly did not take. */
const PAUSES_MS = [2, 10, 30, 120, 600, 1800].map((seconds) => seconds * 1000);
const HOUR_MS = 3_600_000;

interface Leaving extends Connected {
  send: Send;
  sending: Sending;
  route: Json;
  part: Part;
  isLast: boolean;
}

/** Sends the next part of a conversation's oldest unsent message. It is stored as `sending` first, and so leaves once. */
export async function sendNext(services: Services, id: string): Promise<number | undefined> {
  const { db, now } = services.store;
  const next = await oldestOpen(db, id);
  if (!next || next.due_at > now()) return next?.due_at;
  try {
    const leaving = await changeConversation(services, id, claim);
    if (leaving) {
      const result = await leaving.sending.send(leaving.link, leaving.route, leaving.part);
      await changeConversation(services, id, (change) => settle(change, leaving, result));
    }
  } catch (error) {
    if (!isLost(error)) throw error;
  }
  return (await oldestOpen(db, id))?.due_at;
}

function oldestOpen(db: Database, id: string): Promise<Send | undefined> {
  const sends = db.selectFrom("sends").selectAll().where("conversation_id", "=", id);
  return sends.where("status", "in", ["queued", "sending"]).orderBy("seq").limit(1).executeTakeFirst();
}

async function claim(change: Change): Promise<Leaving | undefined> {
  const send = await oldestOpen(change.tx, change.conversation.id);
  if (!send || send.due_at > change.services.store.now()) return undefined;
  if (send.status === "sending") {
    const error = "The server stopped while this was being sent, so it may or may not have arrived.";
    return void (await updateSend(change, send, { status: "outcome_unknown", error }));
  }
  const leaving = await prepare(change, send);
  if (typeof leaving === "string") return void (await updateSend(change, send, { status: "failed", error: leaving }));
  await updateSend(change, send, { status: "sending", shown_at: leaving.isLast ? change.services.store.now() : null });
  return leaving;
}

/** Gives the reason if it cannot leave. */
async function prepare(change: Change, send: Send): Promise<Leaving | string> {
  const { services, tx, conversation } = change;
  const { workspace_id, channel: kind } = conversation;
  const whole = await outgoingOf(change, send);
  const { outgoing, heardAt = 0 } = (await isWithheld(change, whole))
    ? await lateOutcomeOf(change, send)
    : { outgoing: whole };
  if (!outgoing) return "The visitor's identity has changed or lapsed, so this was withheld.";
  const row = isChannelKind(kind) ? await findChannel(tx, { workspace_id, kind }) : undefined;
  const peer = await findPeer(change);
  const connected = row && (await connect(services, row));
  if (connected?.adapter.liveWaitMs) return "The call had ended, so this was not spoken.";
  const sending = connected?.adapter.sending;
  if (!connected || !sending || !peer) return `The ${kind} channel is not connected.`;
  const route = JSON.parse(peer.route);
  if (route === null) return "Their message had no sender to reply to.";

  const { windowMs = Infinity } = sending;
  if (services.store.now() >= Math.max(peer.heard_at, heardAt) + windowMs)
    return `The visitor has not written for ${windowMs / HOUR_MS} hours, so ${kind} takes no message until they do.`;
  const parts = sending.compose(outgoing);
  const part = parts[nextPart(send)];
  if (!part) return "The message has nothing that this channel can show.";
  const isLast = nextPart(afterSend(send, nextPart(send))) === parts.length;
  return { ...connected, send, sending, route, part, isLast };
}

/** Past the end of a code's proof only a member, who can judge what to say, still reaches the visitor. */
async function isWithheld({ services, tx, conversation }: Change, { by }: Outgoing): Promise<boolean> {
  if (conversation.status === "closed") return true;
  const thread = by === "assistant" ? await findThread(tx, "conversation_id", conversation.id) : undefined;
  return (thread?.proven_until ?? Infinity) <= services.store.now();
}

async function settle(change: Change, { row, send, isLast }: Leaving, result: SendResult): Promise<void> {
  const { services, tx } = change;
  const { store } = services;
  // An earlier part may have bounced meanwhile, or another server may have given this one up for dead.
  const current = await tx.selectFrom("sends").selectAll().where("id", "=", send.id).executeTakeFirstOrThrow();
  const isUndisturbed = current.status === "sending";
  if (result.status === "sent") {
    await keepSentPart(change, row, send, result.id);
    await noteFault(store, tx, row, null);
    const onward = { status: isLast ? "sent" : "queued", attempts: 0, error: null } as const;
    return updateSend(change, current, { ...afterSend(current, nextPart(send)), ...(isUndisturbed && onward) });
  }
  if (!isUndisturbed) return;
  if (result.isFault) await noteFault(store, tx, row, result.error);
  const pauseMs = result.status === "later" ? PAUSES_MS[send.attempts] : undefined;
  await updateSend(change, send, {
    status: result.status === "later" ? (pauseMs ? "queued" : "failed") : result.status,
    attempts: send.attempts + 1,
    error: safeToShow(store, row, result.error),
    due_at: store.now() + (pauseMs ?? 0),
  });
}
