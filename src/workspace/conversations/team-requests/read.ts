import type { Page, PageQuery } from "../../../api/common.js";
import type { TeamRequestView, WaitingRequests } from "../../../api/team-requests.js";
import type { Database } from "../../../store/database.js";
import { toPage } from "../../page.js";
import { notFound } from "../../problem.js";
import { rowsOf, showRequest } from "./stored-request.js";

export async function readRequest(db: Database, workspaceId: string, id: string): Promise<TeamRequestView> {
  const [lead] = await rowsOf(db, id);
  if (lead?.workspace_id !== workspaceId) throw notFound("request");
  return showRequest(lead);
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
  return {
    ...toPage(await page.limit(limit + 1).execute(), limit, ({ request_id }) => request_id, showRequest),
    total,
  };
}

/** All that a conversation has made or joined, oldest first. */
export async function listRequestsIn(
  db: Database,
  conversationId: string,
  { cursor = "", limit }: PageQuery,
): Promise<Page<TeamRequestView>> {
  const rows = db.selectFrom("team_requests").selectAll().where("conversation_id", "=", conversationId);
  const page = rows.where("request_id", ">", cursor).orderBy("request_id");
  return toPage(await page.limit(limit + 1).execute(), limit, ({ request_id }) => request_id, showRequest);
}
