import { callerOf, readTicket, type Ticket, type VoiceLink } from "../../../channels/voice/ticket.js";
import type { Arrival } from "../../conversations/thread.js";
import type { Services } from "../../services.js";
import type { ChannelRow } from "../stored-channel.js";

export interface Admitted {
  ticket: Ticket;
  arrival: Arrival;
}

/** A socket's signature is the same for every call, so a ticket ties it to one webhook. It works once on all servers. */
export async function admitCall(
  { store }: Services,
  { workspace_id, kind, agent_id }: ChannelRow,
  link: VoiceLink,
  setup: { callSid: string; customParameters: { ticket: string } },
): Promise<Admitted | undefined> {
  const ticket = await readTicket(link, setup.customParameters.ticket);
  if (ticket?.call !== setup.callSid) return undefined;
  const id = `in_${store.vault.digest("call leg", JSON.stringify([workspace_id, ticket.call, ticket.leg]))}`;
  const isFirstUse = await store.db
    .insertInto("channel_events")
    .values({ id, workspace_id, kind, agent_id, position: "", voided: 0, received_at: store.now() })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .returning("id")
    .executeTakeFirst();
  const arrival = { workspaceId: workspace_id, agentId: agent_id, channel: kind, key: ticket.call };
  return isFirstUse && { ticket, arrival: { ...arrival, visitor: callerOf(ticket) } };
}
