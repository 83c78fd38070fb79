import type { Selectable } from "kysely";
import type { Reply, TurnView } from "../../../api/messages.js";
import type { Database } from "../../../store/database.js";
import type { Tables } from "../../../store/tables/index.js";

export type StoredTurn = Selectable<Tables["turns"]>;

export function findTurn(db: Database, conversation_id: string, id: string): Promise<StoredTurn | undefined> {
  return db
    .selectFrom("turns")
    .selectAll()
    .where((column) => column.and({ id, conversation_id }))
    .executeTakeFirst();
}

export function showTurn({ id, trace, calls }: StoredTurn): TurnView {
  return { id, trace: JSON.parse(trace ?? "null"), ...(calls && { calls: JSON.parse(calls) }) };
}

/** Only the Playground keeps calls, and only its replies carry them and the trace. */
export function replyOf({ id, reply, trace, calls }: StoredTurn): Reply {
  const forOwner = calls && { calls: JSON.parse(calls), ...(trace && { trace: JSON.parse(trace) }) };
  return { ...JSON.parse(reply), turn_id: id, ...forOwner };
}
