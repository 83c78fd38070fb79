import type { ChannelKind } from "../../../api/channels.js";
import type { Database } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import type { Change } from "../../conversations/change.js";
import { nextPart } from "./progress.js";
import type { Send } from "./sends.js";

type Where = { workspace_id: string; kind: ChannelKind };

/** A vendor's id can spell out the recipient's number. */
function digestOf({ vault }: Store, { workspace_id, kind }: Where, vendorId: string): string {
  return vault.digest("sent part", JSON.stringify([workspace_id, kind, vendorId]));
}

export async function keepSentPart(
  { services, tx }: Change,
  where: Where,
  send: Send,
  vendorId: string,
): Promise<void> {
  const part = { send_id: send.id, part: nextPart(send) };
  await tx
    .insertInto("sent_parts")
    .values({ id: digestOf(services.store, where, vendorId), ...part })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(part))
    .execute();
}

/** The part of a message of ours that a vendor knows by this id. */
export function findSentPart(
  store: Store,
  db: Database,
  where: Where,
  vendorId: string,
): Promise<{ conversation_id: string; send_id: string; seq: number; part: number } | undefined> {
  return db
    .selectFrom("sent_parts")
    .innerJoin("sends", "sends.id", "sent_parts.send_id")
    .select(["conversation_id", "send_id", "seq", "part"])
    .where("sent_parts.id", "=", digestOf(store, where, vendorId))
    .executeTakeFirst();
}
