import { setImmediate as nextLoop } from "node:timers/promises";
import { sql } from "kysely";
import type { Database } from "../../store/database.js";
import { firstIdAt } from "../../store/ids.js";
import { type AuditRow, CHANGE } from "./rows.js";

export interface Search {
  workspaceId: string;
  /** The value that each of these columns must have. */
  equal: Partial<AuditRow>;
  outcome?: "ok" | "failed";
  from?: string;
  to?: string;
  cursor?: string;
}

/** The columns that have an index, those that narrow a search most coming first. */
const INDEXED = ["conversation_id", "action", "status", "code", "tool", "channel", "kind"] as const;
/** Those that narrow it more than being a failure does. */
const NARROW = INDEXED.slice(0, INDEXED.indexOf("tool"));
/** Nearly every call has it, so its index leaves it out. A query must say so, in its text, for the index to be used. */
const USUAL_STATUS = 200;
const WINDOW = 10_000;

/**
 * The entries that match, newest first, at most `size` at a time. One statement looks at one window of one index, since
 * SQLite holds the event loop for as long as a statement takes, and a rare match may lie a million rows away.
 */
export async function* scanAudit(db: Database, search: Search, size: number): AsyncGenerator<AuditRow[]> {
  const { workspaceId, equal, outcome, from, to, cursor } = search;
  const leading = (outcome === "failed" ? NARROW : INDEXED).find(
    (column) => equal[column] !== undefined && equal[column] !== USUAL_STATUS,
  );
  const indexed = db
    .selectFrom("audit")
    .where((row) => row.and({ workspace_id: workspaceId, ...(leading && { [leading]: equal[leading] }) }))
    .$if(leading === "status", (query) => query.where("status", "<>", sql.lit(USUAL_STATUS)))
    .$if(outcome === "failed" && !leading, (query) => query.where("code", "is not", null))
    .orderBy("id", "desc");
  // The cast keeps SQLite from taking another column's index, in which a window could be of any length.
  const others = Object.entries(equal).flatMap(([column, value]) =>
    column === leading || value === undefined ? [] : sql<boolean>`cast(${sql.ref(column)} as text) = ${String(value)}`,
  );
  const matching = indexed
    .selectAll()
    .where((row) => row.and(others))
    .where("kind", equal.kind === CHANGE ? "=" : "!=", CHANGE)
    .$if(outcome !== undefined, (query) => query.where("code", outcome === "ok" ? "is" : "is not", null))
    .limit(size);

  const oldest = firstIdAt("log", from ? Date.parse(from) : 0);
  const newest = firstIdAt("log", to ? Date.parse(to) : Number.POSITIVE_INFINITY);
  const edges = indexed.select("id").where("id", ">=", oldest).limit(1).offset(WINDOW);
  let before: string | undefined = cursor && cursor < newest ? cursor : newest;
  while (before) {
    const edge: { id: string } | undefined = await edges.where("id", "<", before).executeTakeFirst();
    const rows: AuditRow[] = await matching
      .where("id", "<", before)
      .where("id", ">=", edge?.id ?? oldest)
      .execute();
    if (rows.length > 0) yield rows;
    before = rows.length === size ? rows.at(-1)?.id : edge?.id;
    await nextLoop();
  }
}
