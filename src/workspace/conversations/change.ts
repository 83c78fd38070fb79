import type { Database, Tx } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import { addressRows, saveAddresses } from "../../store/visitor-addresses.js";
import { notFound } from "../problem.js";
import type { Services } from "../services.js";
import { type Conversation, visitorOf } from "./conversation.js";
import { rebuildWaiting } from "./waiting.js";

/** A conversation whose row is locked by a transaction. What is set on `conversation` is stored by `saveChange`. */
export interface Change {
  services: Services;
  tx: Tx;
  conversation: Conversation;
  /** The row as it was when it was locked. */
  before: Readonly<Conversation>;
}

export const conversationTopic = (id: string): string => `conversation:${id}`;
export const inboxTopic = (workspaceId: string): string => `inbox:${workspaceId}`;

/** Changes to one conversation run one at a time on all servers, and whoever follows it hears of each. */
export function changeConversation<Result>(
  services: Services,
  id: string,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  return services.store.transaction(async (tx) => {
    const change = await beginChange(services, tx, id);
    const result = await work(change);
    await saveChange(change);
    return result;
  });
}

/** Locks the conversation until the transaction ends. */
export async function beginChange(services: Services, tx: Tx, id: string): Promise<Change> {
  const before = await tx
    .updateTable("conversations")
    .set((column) => ({ version: column("version", "+", 1) }))
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
  if (!before) throw notFound("conversation");
  const change = { services, tx, conversation: { ...before }, before };
  if (before.waiting === null) await rebuildWaiting(change);
  return change;
}

export async function saveChange({ services, tx, conversation, before }: Change): Promise<void> {
  const changed = Object.entries(conversation).filter(([name, value]) => value !== before[name as keyof Conversation]);
  if (changed.length === 0) return;
  await tx.updateTable("conversations").set(Object.fromEntries(changed)).where("id", "=", conversation.id).execute();
  const visitor = conversation.visitor !== before.visitor && visitorOf(conversation);
  if (visitor) await saveAddresses(tx, addressRows(conversation, [visitor]));
  await announce(services.store, tx, conversation);
}

export async function announce(
  { feed }: Store,
  db: Database,
  { id, workspace_id }: Pick<Conversation, "id" | "workspace_id">,
): Promise<void> {
  await feed.publish(db, conversationTopic(id));
  await feed.publish(db, inboxTopic(workspace_id), id);
}
