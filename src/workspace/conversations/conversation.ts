import type { Selectable } from "kysely";
import type { ConversationView, Origin } from "../../api/conversations.js";
import type { Channel, Visitor } from "../../protocol/visitor.js";
import { NOTHING } from "../../protocol/waiting.js";
import type { Database, Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import { addressRows, saveAddresses } from "../../store/visitor-addresses.js";
import { notFound } from "../problem.js";

export type Conversation = Selectable<Tables["conversations"]>;

export interface Opening {
  id?: string;
  workspaceId: string;
  agentId: string;
  channel: Channel;
  origin: Origin;
  visitor?: Visitor;
}

export function newConversationId({ now }: Store): string {
  return newId("cnv", now());
}

/** It shows in the inbox once it has a message. */
export async function startConversation(store: Store, tx: Tx, opening: Opening): Promise<Conversation> {
  const { id = newConversationId(store), workspaceId, agentId, visitor, ...where } = opening;
  const now = store.now();
  const conversation = await tx
    .insertInto("conversations")
    .values({
      id,
      workspace_id: workspaceId,
      agent_id: agentId,
      ...where,
      visitor_id: visitor?.id,
      visitor: visitor && JSON.stringify(visitor),
      status: "open",
      waiting: JSON.stringify(NOTHING),
      last_seq: 0,
      version: 0,
      created_at: now,
      updated_at: now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (visitor) await saveAddresses(tx, addressRows(conversation, [visitor]));
  return conversation;
}

/** For background work. Whatever serves a caller uses `readConversation`. */
export function findConversation(db: Database, id: string): Promise<Conversation | undefined> {
  return db.selectFrom("conversations").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function readConversation(db: Database, workspaceId: string, id: string): Promise<Conversation> {
  const conversation = await findConversation(db, id);
  if (conversation?.workspace_id !== workspaceId) throw notFound("conversation");
  return conversation;
}

/** A member is trying things out. Calls are real, but no webhook or mail tells anybody of it. */
export function isRehearsal({ origin, channel }: Pick<Conversation, "origin" | "channel">): boolean {
  return origin === "playground" || channel === "test";
}

export function visitorOf({ visitor }: Pick<Conversation, "visitor">): Visitor | undefined {
  return visitor === null ? undefined : JSON.parse(visitor);
}

export function showConversation(conversation: Conversation): ConversationView {
  const { id, agent_id, channel, origin, language, status, member, flag, last_seq } = conversation;
  return {
    id,
    agent_id,
    channel,
    origin,
    visitor: visitorOf(conversation) ?? null,
    language,
    status,
    member,
    flag,
    team_requests: conversation.team_requests ?? 0,
    last_seq,
    last_message: JSON.parse(conversation.last_message ?? "null"),
    created_at: new Date(conversation.created_at).toISOString(),
    updated_at: new Date(conversation.updated_at).toISOString(),
  };
}

export function isInWidget({ origin, channel }: Pick<Conversation, "origin" | "channel">): boolean {
  return origin === "channel" && channel === "website";
}
