import type { Bounce } from "../../../channels/events.js";
import { changeConversation } from "../../conversations/change.js";
import type { Services } from "../../services.js";
import { afterBounce } from "../outbound/progress.js";
import { updateSend } from "../outbound/sends.js";
import { findSentPart } from "../outbound/sent-parts.js";
import { findChannel, safeToShow } from "../stored-channel.js";
import type { EventRow } from "./store-events.js";

/** It can come before the answer to the send that it is about. After this long, it is about somebody else's. */
const LONGEST_SEND_MS = 30_000;
const LOOK_AGAIN_MS = 1000;

export async function takeBounce(
  services: Services,
  row: EventRow,
  { about, error }: Bounce,
): Promise<number | undefined> {
  const { store } = services;
  const { workspace_id, kind } = row;
  const sent = await findSentPart(store, store.db, row, about);
  const waitedMs = store.now() - row.received_at;
  if (!sent) return waitedMs < LONGEST_SEND_MS ? store.now() + Math.max(LOOK_AGAIN_MS, waitedMs) : undefined;
  const channel = await findChannel(store.db, { workspace_id, kind });
  await changeConversation(services, sent.conversation_id, async (change) => {
    const sends = change.tx.selectFrom("sends").selectAll();
    const send = await sends.where("id", "=", sent.send_id).executeTakeFirstOrThrow();
    await updateSend(change, send, {
      status: "failed",
      error: channel ? safeToShow(store, channel, error) : null,
      ...afterBounce(send, sent.part),
    });
  });
  return undefined;
}
