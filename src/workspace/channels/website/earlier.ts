import type { Message } from "../../../api/messages.js";
import type { Visitor } from "../../../protocol/visitor.js";
import type { Store } from "../../../store/store.js";
import { visitorOf } from "../../conversations/conversation.js";
import { readMessages } from "../../conversations/messages.js";
import { rowsIn } from "../../conversations/team-requests/stored-request.js";
import { type Arrival, identityOf } from "../../conversations/thread.js";

const CONVERSATIONS = 5;
const MESSAGES_OF_EACH = 40;

export interface Earlier {
  messages: Message[];
  /** Those of the conversations that are still owed a follow-up, or the team's decision. */
  unfinished: string[];
}

/** What somebody who has proven this same identity said to this agent's widget before, in any browser. */
export async function readEarlier(
  store: Store,
  { workspaceId: workspace_id, agentId: agent_id, channel }: Arrival,
  visitor: Visitor | undefined,
  except = "",
): Promise<Earlier> {
  const earlier: Earlier = { messages: [], unfinished: [] };
  if (!visitor?.verified) return earlier;
  const rows = await store.db
    .selectFrom("conversations")
    .selectAll()
    .select((query) =>
      query
        .selectFrom("jobs")
        .select("jobs.id")
        .whereRef("conversation_id", "=", "conversations.id")
        .limit(1)
        .as("job"),
    )
    .where((column) => column.and({ workspace_id, visitor_id: visitor.id, agent_id, channel, origin: "channel" }))
    .where("id", "!=", except)
    .orderBy("updated_at", "desc")
    .limit(CONVERSATIONS)
    .execute();
  for (const row of rows.toReversed()) {
    if (identityOf(store, visitorOf(row)) !== identityOf(store, visitor)) continue;
    const { data } = await readMessages(
      store.db,
      row.id,
      Math.max(row.last_seq - MESSAGES_OF_EACH, 0),
      MESSAGES_OF_EACH,
    );
    earlier.messages.push(...data);
    if (row.job || row.team_requests) earlier.unfinished.push(row.id);
  }
  // Each conversation that shares a request is told its outcome, and the widget shows the latest.
  const shown = new Set((await rowsIn(store.db, except)).map(({ request_id }) => request_id));
  const isRepeat = ({ follow_up, team_request: id }: Message): boolean => {
    if (!follow_up || !id) return false;
    if (shown.has(id)) return true;
    shown.add(id);
    return false;
  };
  return {
    ...earlier,
    messages: earlier.messages
      .toReversed()
      .filter((message) => !isRepeat(message))
      .reverse(),
  };
}
