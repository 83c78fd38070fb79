import type { Page, PageQuery } from "../../../api/common.js";
import type { TeamRequestView, WaitingRequests } from "../../../api/team-requests.js";
import type { Database } from "../../../store/database.js";
import { toPage } from "../../page.js";
import { notFound } from "../../problem.js";
import { type RequestRow, rowsOf, showRequests } from "./stored-request.js";

export async function readRequest(db: Database, workspaceId: string, id: string): Promise<TeamRequestView> {
  const rows = (await rowsOf(db, id)).filter(({ workspace_id }) => workspace_id === workspaceId);
  const [lead] = await showRequests(db, rows);
  if (!lead) throw notFound("request");
  return lead;
}

/** Each request once, oldest first. */
export async function listWaiting(
  db: Database,
  workspace_id: string,
  { cursor = "", limit }: PageQuery,
): Promise<WaitingRequests> {
  const waiting = db
    .selectFrom("team_requests")
    .where((column) => column.and({ workspace_id, status: "waiting", leads: 1 }));
  const { total } = await waiting.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const page = waiting.selectAll().where("request_id", ">", cursor).orderBy("request_id");
  return { ...(await pageOf(db, await page.limit(limit + 1).execute(), limit)), total };
}

/** All that a conversation has made or joined, oldest first. */
export async function listRequestsIn(
  db: Database,
  conversationId: string,
  { cursor = "", limit }: PageQuery,
): Promise<Page<TeamRequestView>> {
  const rows = db.selectFrom("team_requests").selectAll().where("conversation_id", "=", conversationId);
  const page = rows.where("request_id", ">", cursor).orderBy("request_id");
  return pageOf(db, await page.limit(limit + 1).execute(), limit);
}

async function pageOf(db: Database, rows: RequestRow[], limit: number): Promise<Page<TeamRequestView>> {
  return toPage(
    await showRequests(db, rows),
    limit,
    ({ id }) => id,
    (request) => request,
  );
}
