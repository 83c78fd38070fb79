import { setImmediate } from "node:timers/promises";
import type { Page, PageQuery } from "../../api/common.js";
import type { ExportedConversation } from "../../api/messages.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { toPage } from "../page.js";
import type { Services } from "../services.js";
import { showConversation } from "./conversation.js";
import { deleteConversations, type Which } from "./delete.js";
import { readHistory } from "./history.js";
import { readMessages } from "./messages.js";
import { showTurn } from "./turns/stored-turn.js";

/** All that is kept of a visitor, a page of conversations at a time, oldest first. */
export async function exportVisitor(
  services: Services,
  caller: Caller,
  visitorId: string,
  { cursor = "", limit }: PageQuery,
): Promise<Page<ExportedConversation>> {
  const { db, now } = services.store;
  const rows = await db
    .selectFrom("conversations")
    .selectAll()
    .where("workspace_id", "=", caller.workspaceId)
    .where(heldWith(visitorId))
    .where("id", ">", cursor)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  const page = toPage(rows, limit, ({ id }) => id, showConversation);
  const data: ExportedConversation[] = [];
  for (const conversation of page.data) {
    const { id, last_seq } = conversation;
    const turns = await db.selectFrom("turns").selectAll().where("conversation_id", "=", id).orderBy("id").execute();
    const messages = (await readMessages(db, id, 0, last_seq)).data;
    data.push({
      ...conversation,
      messages,
      history: [...(await readHistory(services, id))],
      turns: turns.map(showTurn),
    });
    await setImmediate();
  }
  await recordChange(db, caller, "visitor.exported", counted(data.length), now());
  return { data, next: page.next };
}

/** Gives the number of conversations that were deleted. */
export async function eraseVisitor(services: Services, caller: Caller, id: string): Promise<number> {
  const { db, now } = services.store;
  const count = await deleteConversations(services, caller.workspaceId, heldWith(id));
  await recordChange(db, caller, "visitor.erased", counted(count), now());
  return count;
}

/** An address that stands in for an id is kept in lower case, however the request spells it. */
function heldWith(id: string): Which {
  return (column) => column("visitor_id", "in", id.includes("@") ? [id, id.toLowerCase()] : [id]);
}

/** The log must not name the visitor, whose id may be their address. */
function counted(count: number): string {
  return count === 1 ? "1 conversation" : `${count} conversations`;
}
