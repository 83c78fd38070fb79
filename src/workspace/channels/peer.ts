import type { Selectable } from "kysely";
import type { Peer } from "../../channels/events.js";
import type { Tables } from "../../store/tables/index.js";
import type { Change } from "../conversations/change.js";
import type { Arrival } from "../conversations/thread.js";
import type { EventRow } from "./inbound/store-events.js";

export function arrivalOf({ workspace_id, agent_id, kind }: EventRow, { key, visitor }: Peer): Arrival {
  return { workspaceId: workspace_id, agentId: agent_id, channel: kind, key, visitor };
}

export function findPeer({ tx, conversation }: Change): Promise<Selectable<Tables["peers"]> | undefined> {
  return tx.selectFrom("peers").selectAll().where("id", "=", conversation.id).executeTakeFirst();
}

/** Without the times of a message, it only gives a conversation that has no route its first. */
export async function keepRoute(
  { tx, conversation }: Change,
  peer: Peer,
  times?: { heard_at: number; written_at: number | null },
): Promise<void> {
  const latest = { route: JSON.stringify(peer.route), heard_at: 0, ...times };
  await tx
    .insertInto("peers")
    .values({ id: conversation.id, ...latest })
    .onConflict((conflict) => (times ? conflict.column("id").doUpdateSet(latest) : conflict.doNothing()))
    .execute();
}
