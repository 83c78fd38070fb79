import type { Json } from "../../protocol/json.js";
import { SYSTEM_EVENTS } from "../../protocol/system-events.js";
import type { Database, Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import { readDefinitions } from "../definitions.js";
import type { Services } from "../services.js";

/** One task for each webhook, so a receiver that stalls holds up its own deliveries and no others. */
export const DELIVER_TASK = "webhook.deliver";

export interface FiredEvent {
  name: string;
  data: Json;
  conversationId?: string;
}

/** Stores a delivery for each webhook that wants this event, in the transaction that stores its cause. */
export async function queueEvent(
  { store }: Services,
  tx: Tx,
  workspaceId: string,
  { name, data, conversationId }: FiredEvent,
): Promise<void> {
  const webhooks = await tx
    .selectFrom("webhooks")
    .select(["id", "events"])
    .where((row) => row.and({ workspace_id: workspaceId, enabled: 1 }))
    .orderBy("id")
    // Or a webhook that is deleted at this moment would fail the whole transaction.
    .$if(store.kind === "postgres", (query) => query.forKeyShare())
    .execute();
  const wanting = webhooks.filter(({ events }) => events === null || JSON.parse(events).includes(name));
  if (wanting.length === 0 || !(await webhookEvents(tx, workspaceId)).includes(name)) return;

  const now = store.now();
  const timestamp = new Date(now).toISOString();
  const payload = JSON.stringify({ type: name, timestamp, conversation_id: conversationId, data });
  for (const { id } of wanting) {
    await tx
      .insertInto("deliveries")
      .values({
        id: newId("msg", now),
        workspace_id: workspaceId,
        webhook_id: id,
        conversation_id: conversationId,
        event: name,
        payload,
        status: "pending",
        attempts: 0,
        due_at: now,
        created_at: now,
      })
      .execute();
    await store.scheduler.wake(tx, DELIVER_TASK, id);
  }
}

/** The names of the events that a webhook can be sent. */
export async function webhookEvents(db: Database, workspaceId: string): Promise<string[]> {
  const own = await readDefinitions(db, "events", workspaceId);
  return [...SYSTEM_EVENTS, ...own.filter(({ to }) => to !== "page").map(({ name }) => name)];
}
