import { sql } from "kysely";
import type { Page } from "../../api/common.js";
import type { ConversationView, InboxQuery } from "../../api/conversations.js";
import { toPage } from "../page.js";
import type { Services } from "../services.js";
import { agentNamed } from "./by-caller.js";
import { showConversation } from "./conversation.js";

/** Conversations that have a message, the latest first. */
export async function listConversations(
  services: Services,
  workspace_id: string,
  { cursor, limit, flagged, team_requests, visitor: visitor_id, status, channel, agent, origin }: InboxQuery,
): Promise<Page<ConversationView>> {
  const agent_id = agent && (await agentNamed(services, workspace_id, agent));
  let query = services.store.db
    .selectFrom("conversations")
    .selectAll()
    .where((column) => column.and({ workspace_id, visitor_id }))
    .where("last_seq", ">", 0);
  for (const [name, value] of Object.entries({ status, channel, agent_id, origin })) {
    // Few conversations have a flag or a request. `|| ''` keeps SQLite on the index of those, and off this column's.
    const column = flagged || team_requests ? sql`${sql.ref(name)} || ''` : sql.ref(name);
    if (value) query = query.where(column, "=", value);
  }
  if (flagged !== undefined) query = query.where("flag", flagged ? "is not" : "is", null);
  if (team_requests !== undefined) query = query.where("team_requests", team_requests ? "is not" : "is", null);
  if (cursor) {
    const [time, id = ""] = cursor.split(".");
    query = query.where(({ eb, refTuple, tuple }) => eb(refTuple("updated_at", "id"), "<", tuple(Number(time), id)));
  }
  const rows = await query
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, ({ updated_at, id }) => `${updated_at}.${id}`, showConversation);
}
