import type { Selectable, Updateable } from "kysely";
import type { Channel, Visitor } from "../../protocol/visitor.js";
import type { Database, Tx } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import type { Change } from "./change.js";
import { startConversation } from "./conversation.js";

/** Links one browser, phone or mail thread to the conversation that it is in, and holds its email code. */
export type Thread = Selectable<Tables["threads"]>;

/** Somebody who turns up on a channel, as far as the channel can tell. */
export interface Arrival {
  workspaceId: string;
  agentId: string;
  channel: Channel;
  /** Tells them from all others there: a browser's secret, a phone number, a call. Stored only as a digest. */
  key: string;
  /** Who the channel says that they are, verified or not. */
  visitor?: Visitor;
  /** When the channel's proof runs out, if it does. */
  until?: number;
  /** A credential for the owner's API. It proves nothing here, but what it fetched is for its holder alone. */
  userToken?: string;
  /** Their network address, where the channel knows it. */
  address?: string;
}

/** Begins a `stated` that stands for a `userToken`, where there is no proven identity. */
export const HOLDER = "holder:";

/** Hears when a thread's identity or its step changes, and when it ends. */
export const threadTopic = (id: string): string => `thread:${id}`;

export function threadId({ vault }: Store, { workspaceId, agentId, channel, key }: Arrival): string {
  return vault.digest("thread", JSON.stringify([workspaceId, agentId, channel, key]));
}

/** Equal for two visitors who have proven the same, and `null` for one who has proven nothing. */
export function identityOf({ vault }: Store, visitor: Visitor | undefined): string | null {
  if (!visitor?.verified) return null;
  return vault.digest("identity", JSON.stringify([visitor.id, visitor.email?.toLowerCase(), visitor.phone]));
}

/** What an arrival has to show again in order to see its conversation. */
export function statedBy(store: Store, { visitor, userToken }: Arrival): string | null {
  return identityOf(store, visitor) ?? (userToken ? HOLDER + store.vault.digest("holder", userToken) : null);
}

/** Who somebody is before they have a conversation. */
export function newcomer(store: Store, arrival: Arrival): Visitor {
  return arrival.visitor ?? { id: `anon_${threadId(store, arrival).slice(0, 24)}`, verified: false };
}

export function findThread(db: Database, by: "id" | "conversation_id", value: string): Promise<Thread | undefined> {
  return db.selectFrom("threads").selectAll().where(by, "=", value).executeTakeFirst();
}

/** Gives nothing if another request began it first. */
export async function beginThread(store: Store, tx: Tx, arrival: Arrival): Promise<Thread | undefined> {
  const { workspaceId, agentId, channel, until } = arrival;
  const visitor = newcomer(store, arrival);
  const { id } = await startConversation(store, tx, { workspaceId, agentId, channel, origin: "channel", visitor });
  const stated = { stated: statedBy(store, arrival), stated_until: until };
  const thread = await tx
    .insertInto("threads")
    .values({ id: threadId(store, arrival), conversation_id: id, ...stated, code_until: 0, tries_left: 0 })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .returningAll()
    .executeTakeFirst();
  if (!thread) await tx.deleteFrom("conversations").where("id", "=", id).execute();
  return thread;
}

/** A thread changes only while its conversation is held. */
export async function updateThread(
  { services, tx }: Change,
  thread: Thread,
  changes: Omit<Updateable<Tables["threads"]>, "step">,
): Promise<void> {
  Object.assign(thread, changes);
  await tx.updateTable("threads").set(changes).where("id", "=", thread.id).execute();
  if ("stated" in changes) await services.store.feed.publish(tx, threadTopic(thread.id));
}
