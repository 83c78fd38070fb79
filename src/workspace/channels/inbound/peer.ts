import type { Peer } from "../../../channels/events.js";
import type { Change } from "../../conversations/change.js";
import type { Arrival } from "../../verification/thread.js";
import type { EventRow } from "./store-events.js";

export function arrivalOf({ workspace_id, agent_id, kind }: EventRow, { key, visitor }: Peer): Arrival {
  return { workspaceId: workspace_id, agentId: agent_id, channel: kind, key, visitor };
}

/** Without `heard_at`, it only gives a conversation that has no route its first. */
export async function keepRoute({ tx, conversation }: Change, peer: Peer, heard_at?: number): Promise<void> {
  const latest = { route: JSON.stringify(peer.route), heard_at: heard_at ?? 0 };
  await tx
    .insertInto("peers")
    .values({ id: conversation.id, ...latest })
    .onConflict((conflict) => (heard_at ? conflict.column("id").doUpdateSet(latest) : conflict.doNothing()))
    .execute();
}
