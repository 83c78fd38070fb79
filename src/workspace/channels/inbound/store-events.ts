import { setImmediate } from "node:timers/promises";
import { type Selectable, sql } from "kysely";
import { type ChannelEvent, REMEMBER_MS } from "../../../channels/events.js";
import type { Database } from "../../../store/database.js";
import { deleteSome } from "../../../store/delete-in-steps.js";
import { newId } from "../../../store/ids.js";
import type { Store } from "../../../store/store.js";
import type { Tables } from "../../../store/tables/index.js";
import { DAY_MS } from "../../agents/usage.js";
import { discard } from "../../bundles.js";
import type { Services } from "../../services.js";
import { type StoredAttachment, setFilesAside } from "../attachments.js";
import type { ChannelRow } from "../stored-channel.js";

export const INBOUND_TASK = "channel-inbound";
export const FORGET_TASK = "channel-forget";

const AT_ONCE = 200;

export type EventRow = Selectable<Tables["channel_events"]>;

interface Prepared {
  row: EventRow;
  files: StoredAttachment[];
}

/** Once this resolves the events are handled whatever happens, so the vendor can be told. Repeats are dropped. */
export async function storeEvents({ store }: Services, channel: ChannelRow, events: ChannelEvent[]): Promise<void> {
  const inOrder = events.toSorted((one, other) => (one.at ?? 0) - (other.at ?? 0));
  for (let from = 0; from < inOrder.length; from += AT_ONCE) {
    if (from > 0) await setImmediate();
    const prepared: Prepared[] = [];
    for (const event of inOrder.slice(from, from + AT_ONCE)) prepared.push(await prepare(store, channel, event));
    const added = await store.transaction(async (tx) => {
      const rows = await tx
        .insertInto("channel_events")
        .values(prepared.map(({ row }) => row))
        .onConflict((conflict) => conflict.column("id").doNothing())
        .returning(["position", "lane"])
        .execute();
      for (const lane of new Set(rows.map((row) => row.lane ?? ""))) await store.scheduler.wake(tx, INBOUND_TASK, lane);
      return new Set(rows.map((row) => row.position));
    });
    const repeats = prepared.filter(({ row }) => !added.has(row.position));
    for (const { bundle } of repeats.flatMap(({ files }) => files)) if (bundle) await discard(store, bundle);
  }
}

async function prepare(store: Store, channel: ChannelRow, event: ChannelEvent): Promise<Prepared> {
  const { vault, now } = store;
  const { workspace_id, kind, agent_id } = channel;
  const { key, sender = key } = event.type === "bounce" ? { key: event.about } : event.peer;
  const scope = [workspace_id, kind, event.type];
  // With the sender in it, nobody can use up an id that another sender is going to choose.
  const id = `in_${vault.digest("channel event", JSON.stringify([...scope, sender, event.id])).slice(0, 40)}`;
  const files = await setFilesAside(store, workspace_id, id, (event.type === "message" && event.attachments) || []);
  const row = {
    id,
    workspace_id,
    kind,
    agent_id,
    lane: vault.digest("channel lane", JSON.stringify([...scope, key])),
    position: newId("evt", now()),
    sealed: vault.seal(
      "channel_events",
      id,
      JSON.stringify(files.length > 0 ? { ...event, attachments: files } : event),
    ),
    voided: 0,
    received_at: now(),
  };
  return { row, files };
}

/** Says whether it was still waiting. */
export async function markHandled(db: Database, { id }: EventRow): Promise<boolean> {
  const handled = db.updateTable("channel_events").set({ lane: null, sealed: null }).where("id", "=", id);
  return (await handled.where("lane", "is not", null).executeTakeFirstOrThrow()).numUpdatedRows > 0;
}

export async function forgetOldEvents({ store: { db, now, trustedTime } }: Services): Promise<number> {
  const where = sql`received_at < ${(await trustedTime()) - REMEMBER_MS} and lane is null`;
  return now() + ((await deleteSome(db, { table: "channel_events", where })) ? 0 : DAY_MS / 24);
}
