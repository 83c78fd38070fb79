import type { AuditEntryView, AuditFilter, ChangesQuery, ChangeView } from "../../api/audit.js";
import type { Page, PageQuery } from "../../api/common.js";
import type { Database } from "../../store/database.js";
import { toPage } from "../page.js";
import { type AuditRow, CHANGE } from "./rows.js";
import { type Search, scanAudit } from "./scan.js";

export function listCalls(
  db: Database,
  workspaceId: string,
  query: AuditFilter & PageQuery,
): Promise<Page<AuditEntryView>> {
  return readPage(db, searchForCalls(workspaceId, query), query, showCall);
}

export function listChanges(db: Database, workspaceId: string, query: ChangesQuery): Promise<Page<ChangeView>> {
  const { from, to, action, actor, subject } = query;
  return readPage(db, { workspaceId, from, to, equal: { kind: CHANGE, action, actor, subject } }, query, showChange);
}

export function searchForCalls(workspaceId: string, filter: AuditFilter): Search {
  const { from, to, outcome, tool, kind, channel, code, status, conversation } = filter;
  return {
    workspaceId,
    from,
    to,
    outcome,
    equal: { tool, kind, channel, code, status, conversation_id: conversation },
  };
}

async function readPage<Item>(
  db: Database,
  search: Search,
  { cursor, limit }: PageQuery,
  show: (row: AuditRow) => Item,
): Promise<Page<Item>> {
  const found: AuditRow[] = [];
  for await (const rows of scanAudit(db, { ...search, cursor }, limit + 1)) {
    if (found.push(...rows) > limit) break;
  }
  return toPage(found, limit, ({ id }) => id, show);
}

export function showCall(row: AuditRow): AuditEntryView {
  return {
    id: row.id,
    time: new Date(row.time).toISOString(),
    tool: row.tool ?? "",
    revision: row.revision ?? undefined,
    channel: row.channel ?? "",
    kind: row.kind,
    code: row.code ?? undefined,
    status: row.status ?? undefined,
    durationMs: row.duration_ms ?? 0,
    requestId: row.request_id ?? "",
    conversationId: row.conversation_id ?? undefined,
  };
}

function showChange({ id, time, actor, action, subject }: AuditRow): ChangeView {
  return { id, time: new Date(time).toISOString(), actor: actor ?? "", action: action ?? "", subject: subject ?? "" };
}
