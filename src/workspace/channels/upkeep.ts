import type { Upkeep } from "../../channels/adapter.js";
import type { Services } from "../services.js";
import { heldConnections } from "./held-connections.js";
import { storeEvents } from "./inbound/store-events.js";
import { type ChannelRow, connect, findChannel, noteFault, secretsOf } from "./stored-channel.js";

/** One round of an adapter's recurring work, such as reading a mailbox or renewing a token. */
export async function runUpkeep(services: Services, id: string): Promise<number | undefined> {
  const { db, now } = services.store;
  const connections = heldConnections(services);
  const row = await findChannel(db, { id });
  await connections.takeOver(id, row?.revision);
  if (!row) return undefined;
  const { revision, fault } = row;
  const { adapter, link } = await connect(services, row);
  const pauseMs = await adapter.upkeep?.(link, {
    state: JSON.parse(row.state ?? "null"),
    revision,
    fault,
    stopping: services.lifetime.stopping,
    hold: (open) => connections.hold(id, revision, open),
    receive: (events) => storeEvents(services, row, events),
    save: (changes) => save(services, row, changes),
  });
  return pauseMs === undefined ? undefined : now() + connections.nextRound(id, pauseMs);
}

/** It changes nothing if a member has saved the channel meanwhile. */
async function save({ store }: Services, row: ChannelRow, changes: Parameters<Upkeep["save"]>[0]): Promise<void> {
  const { id, revision } = row;
  const { state, secrets, fault } = changes;
  if (fault !== undefined) await noteFault(store, store.db, row, fault);
  if (state === undefined && !secrets) return;
  if (state !== undefined) row.state = JSON.stringify(state);
  if (secrets) row.sealed = store.vault.seal("channels", id, JSON.stringify({ ...secretsOf(store, row), ...secrets }));
  await store.db
    .updateTable("channels")
    .set({ state: row.state, sealed: row.sealed })
    .where((column) => column.and({ id, revision }))
    .execute();
}
