import type { Database, Tx } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import { notFound } from "../problem.js";
import type { Services } from "../services.js";
import type { Conversation } from "./conversation.js";

/** One transaction that holds a conversation's row. What is set on `conversation` is saved at its end. */
export interface Change {
  services: Services;
  tx: Tx;
  conversation: Conversation;
}

export const conversationTopic = (id: string): string => `conversation:${id}`;
export const inboxTopic = (workspaceId: string): string => `inbox:${workspaceId}`;

/** Changes to one conversation run one at a time on all servers, and whoever follows it hears of each. */
export function changeConversation<Result>(
  services: Services,
  id: string,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const { store } = services;
  return store.transaction(async (tx) => {
    const row = tx.updateTable("conversations").where("id", "=", id);
    const before = await row
      .set((column) => ({ version: column("version", "+", 1) }))
      .returningAll()
      .executeTakeFirst();
    if (!before) throw notFound("conversation");
    const conversation = { ...before };
    const result = await work({ services, tx, conversation });
    const changed = Object.entries(conversation).filter(
      ([name, value]) => value !== before[name as keyof Conversation],
    );
    if (changed.length > 0) {
      await row.set(Object.fromEntries(changed)).execute();
      await announce(store, tx, conversation);
    }
    return result;
  });
}

export async function announce(
  { feed }: Store,
  db: Database,
  { id, workspace_id }: Pick<Conversation, "id" | "workspace_id">,
): Promise<void> {
  await feed.publish(db, conversationTopic(id));
  await feed.publish(db, inboxTopic(workspace_id), id);
}
