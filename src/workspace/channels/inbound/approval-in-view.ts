import type { InboundMessage } from "../../../channels/events.js";
import { DAY_MS } from "../../agents/usage.js";
import type { Change } from "../../conversations/change.js";
import { findSentPart } from "../outbound/sent-parts.js";
import { findPeer } from "../peer.js";
import type { EventRow } from "./store-events.js";

/** How far our clock may be ahead of a vendor's. */
const SKEW_MS = 30_000;

/** The request that a yes in this message would approve: one that had reached the visitor, and that they mean. */
export async function approvalInView(change: Change, row: EventRow, message: InboundMessage): Promise<string | null> {
  const { services, tx, conversation } = change;
  const { id: conversation_id, approval_id } = conversation;
  const { quotes, at } = message;
  if (approval_id === null || quotes === null) return null;
  // A request that was shown again has been sent more than once.
  const sends = await tx
    .selectFrom("sends")
    .select(["id", "shown_at"])
    .where((column) => column.and({ conversation_id, approval_id }))
    .where("status", "not in", ["queued", "failed"])
    .where("shown_at", "<=", row.received_at)
    .orderBy("seq")
    .execute();
  const shownAt = sends[0]?.shown_at;
  if (!shownAt) return null;
  if (quotes === undefined)
    return at !== undefined && (await wasWrittenBefore(change, at, shownAt)) ? null : approval_id;
  const quoted = await findSentPart(services.store, tx, row, quotes);
  return sends.some(({ id }) => id === quoted?.send_id) ? approval_id : null;
}

/** A vendor delivers late and out of order, so a yes that arrives after a request may be about something earlier. */
async function wasWrittenBefore(change: Change, at: number, shownAt: number): Promise<boolean> {
  if (at < ((await findPeer(change))?.written_at ?? 0)) return true;
  // No request gets through a day after the visitor's latest message, so a wider gap is between the two clocks.
  return shownAt - at > SKEW_MS && shownAt - at < DAY_MS;
}
