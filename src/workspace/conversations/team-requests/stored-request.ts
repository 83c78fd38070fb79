import { type Selectable, sql, type Updateable } from "kysely";
import type { TeamRequestView } from "../../../api/team-requests.js";
import { canonical } from "../../../protocol/json.js";
import type { TeamRequest } from "../../../protocol/team-request.js";
import type { Database, Tx } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Store } from "../../../store/store.js";
import type { Tables } from "../../../store/tables/index.js";
import { announce, type Change } from "../change.js";
import { visitorOf } from "../conversation.js";

// A request for the team has one row in each conversation that made it. The rows share a `request_id` and a decision.
// The row that `leads` sends the write. Each row has a task, which tells its own conversation how it ended.

export const REQUEST_TASK = "team-request";

export type RequestRow = Selectable<Tables["team_requests"]>;

/**
 * Changes to a workspace's requests run one at a time on all servers. Lock conversations before this and never after,
 * or two changes could wait for each other.
 */
export async function lockRequests({ kind }: Store, tx: Tx, workspaceId: string): Promise<void> {
  if (kind === "postgres")
    await sql`select pg_advisory_xact_lock(hashtext('splicebox.team'), hashtext(${workspaceId}))`.execute(tx);
}

export function requestOf({ request }: Pick<RequestRow, "request">): TeamRequest {
  return JSON.parse(request);
}

/** Equal for two requests of the same call. */
export function callOf({ tool, arguments: args }: Pick<TeamRequest, "tool" | "arguments">): string {
  return canonical([tool, args]);
}

export function tokenOf({ vault }: Store, { id, sealed }: RequestRow): string | undefined {
  return sealed === null ? undefined : vault.open("team_requests", id, sealed);
}

export function findRow(db: Database, id: string): Promise<RequestRow | undefined> {
  return db.selectFrom("team_requests").selectAll().where("id", "=", id).executeTakeFirst();
}

/** A request's rows, the leading one first. */
export function rowsOf(db: Database, requestId: string): Promise<RequestRow[]> {
  const rows = db.selectFrom("team_requests").selectAll().where("request_id", "=", requestId);
  return rows.orderBy("leads", "desc").orderBy("id").execute();
}

/** A conversation's rows, oldest first. */
export function rowsIn(db: Database, conversationId: string): Promise<RequestRow[]> {
  return db
    .selectFrom("team_requests")
    .selectAll()
    .where("conversation_id", "=", conversationId)
    .orderBy("id")
    .execute();
}

/** Stores a new row. If it leads, the row that did so no longer does. */
export async function addRow(
  store: Store,
  tx: Tx,
  row: Omit<RequestRow, "id" | "sealed">,
  userToken: string | undefined,
): Promise<void> {
  const id = newId("tqc", store.now());
  const sealed = userToken ? store.vault.seal("team_requests", id, userToken) : null;
  if (row.leads)
    await tx.updateTable("team_requests").set({ leads: 0 }).where("request_id", "=", row.request_id).execute();
  await tx
    .insertInto("team_requests")
    .values({ ...row, id, sealed })
    .execute();
  await store.scheduler.wake(tx, REQUEST_TASK, id);
}

/** Changes all rows of a request, and wakes their tasks and whoever watches their conversations. */
export async function updateRequest(
  store: Store,
  tx: Tx,
  requestId: string,
  changes: Updateable<Tables["team_requests"]>,
): Promise<void> {
  await tx.updateTable("team_requests").set(changes).where("request_id", "=", requestId).execute();
  await wakeRequest(store, tx, requestId);
}

export async function wakeRequest(store: Store, tx: Tx, requestId: string): Promise<void> {
  for (const { id, conversation_id, workspace_id } of await rowsOf(tx, requestId)) {
    await store.scheduler.wake(tx, REQUEST_TASK, id);
    await announce(store, tx, { id: conversation_id, workspace_id });
  }
}

/** What a row holds once its conversation is owed nothing more. */
export const CLOSED = { open: 0, sealed: null, setting: "{}" } as const;

/** Brings the conversation's count of open requests, which the inbox filters by, up to date. */
export async function countOpenRows({ tx, conversation }: Change): Promise<void> {
  conversation.team_requests = (await rowsIn(tx, conversation.id)).filter(({ open }) => open).length || null;
}

/** The ids of the rows whose tool has been edited, paused or deleted since the visitor said yes. */
export async function withChangedTool(db: Database, rows: RequestRow[]): Promise<Set<string>> {
  const ids = rows.flatMap(({ tool_id }) => tool_id ?? []);
  const tools =
    ids.length > 0 ? await db.selectFrom("tools").select(["id", "revision"]).where("id", "in", ids).execute() : [];
  const revisions = new Map<string | null, string>(tools.map(({ id, revision }) => [id, String(revision)]));
  return new Set(rows.filter((row) => revisions.get(row.tool_id) !== requestOf(row).revision).map(({ id }) => id));
}

export async function showRequests(db: Database, rows: RequestRow[]): Promise<TeamRequestView[]> {
  const changed = await withChangedTool(db, rows);
  return rows.map((row) => showRequest(row, changed.has(row.id)));
}

function showRequest(row: RequestRow, tool_changed: boolean): TeamRequestView {
  const { request_id, conversation_id, title, status, decided_by, decided_at, note, outcome, problem } = row;
  const { tool, revision, arguments: args, terms } = requestOf(row);
  return {
    id: request_id,
    conversation_id,
    visitor: visitorOf(row) ?? null,
    tool,
    title,
    revision,
    tool_changed,
    arguments: args,
    values: terms.values,
    details: terms.details,
    rules: terms.teamRules,
    status,
    decided_by,
    decided_at: decided_at === null ? null : new Date(decided_at).toISOString(),
    note,
    outcome,
    problem,
    idempotency_key: row.write_key,
    created_at: new Date(row.created_at).toISOString(),
    lapses_at: new Date(row.lapses_at).toISOString(),
  };
}
