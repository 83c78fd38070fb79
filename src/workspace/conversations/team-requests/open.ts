import { canonical } from "../../../protocol/json.js";
import type { TeamRequest } from "../../../protocol/team-request.js";
import type { Visitor } from "../../../protocol/visitor.js";
import { newId } from "../../../store/ids.js";
import { MINUTE_MS } from "../../limits.js";
import { readWorkspace } from "../../settings/workspace.js";
import type { Change } from "../change.js";
import { appendHistory } from "../history.js";
import type { Setting } from "../sender.js";
import { findThread } from "../thread.js";
import { announceEnd, announceRequest } from "./announce.js";
import { closingEntry } from "./end.js";
import { provenBy, undecidedOf } from "./same-visitor.js";
import {
  addRow,
  CLOSED,
  callOf,
  countOpenRows,
  lockRequests,
  REQUEST_TASK,
  type RequestRow,
  requestOf,
  rowsOf,
  tokenOf,
  updateRequest,
} from "./stored-request.js";

/** A request, with all that its write will need. */
export interface Asking {
  request: TeamRequest;
  /** The tool's row. A tool that is deleted and made again has the same name and revision, and another row. */
  toolId: string | null;
  title: string;
  action: string;
  /** As proven when they said yes. */
  visitor?: Visitor;
  setting: Setting;
  /** The approved request that turned out to need this one. */
  replaces?: RequestRow;
}

const UNDECIDED = {
  status: "waiting",
  decided_by: null,
  member_id: null,
  decided_at: null,
  note: null,
  outcome: null,
  problem: null,
  write_key: null,
} as const;

/** Puts a request before the team, or joins the same one if that is still open. Gives its id. */
export async function openRequest(change: Change, asking: Asking): Promise<string> {
  const { services, tx, conversation } = change;
  const { store } = services;
  const { request, visitor } = asking;
  await lockRequests(store, tx, conversation.workspace_id);
  const proven = provenBy(visitor);
  const theirs = await undecidedOf(tx, conversation, proven);
  const repeated = theirs.filter((row) => callOf(requestOf(row)) === callOf(request));
  const isSame = (row: RequestRow): boolean =>
    row.tool_id === asking.toolId && termsOf(requestOf(row)) === termsOf(request);
  const isOwn = (row: RequestRow): boolean => row.conversation_id === conversation.id;
  const mayJoin = !asking.replaces && !repeated.some((row) => isOwn(row) && row.status === "approved");
  const same = mayJoin ? repeated.find(isSame) : undefined;
  const replaced = same ? undefined : (asking.replaces ?? repeated.find(({ status }) => status === "waiting"));

  const now = store.now();
  const { team_approval_hours } = (await readWorkspace(tx, conversation.workspace_id)).settings;
  const shared = same ?? {
    ...UNDECIDED,
    request_id: newId("tq", now),
    tool_id: asking.toolId,
    title: asking.title,
    created_at: now,
    lapses_at: now + team_approval_hours * 60 * MINUTE_MS,
  };
  const { user_token, ...setting } = asking.setting;
  const row = {
    ...shared,
    ...proven,
    conversation_id: conversation.id,
    workspace_id: conversation.workspace_id,
    request: JSON.stringify(request),
    action: asking.action,
    visitor: visitor ? JSON.stringify(visitor) : null,
    thread_id: (await findThread(tx, "conversation_id", conversation.id))?.id ?? asking.replaces?.thread_id ?? null,
    setting: JSON.stringify(setting),
    turn_id: null,
    open: 1,
    // The latest to ask has the freshest token, and is where the visitor is.
    leads: shared.status === "waiting" ? 1 : 0,
  };
  // The assistant does not repeat a request within a conversation, unless its visitor has since proven who they are.
  for (const own of repeated.filter((one) => isOwn(one) && one.status === "waiting")) {
    await appendHistory(change, [closingEntry(requestOf(own))]);
    if (own.request_id === row.request_id) await dropRow(change, own);
  }
  await addRow(store, tx, row, user_token);
  if (replaced) await replace(change, replaced.request_id, row);
  if (!same) await announceRequest(change, row);
  await countOpenRows(change);
  return row.request_id;
}

function termsOf({ revision, terms }: TeamRequest): string {
  return canonical([revision, terms.digest, terms.teamRules.map(({ index }) => index)]);
}

async function dropRow({ services, tx }: Change, { id }: RequestRow): Promise<void> {
  await tx.deleteFrom("team_requests").where("id", "=", id).execute();
  await services.store.scheduler.wake(tx, REQUEST_TASK, id);
}

/** Closes a request without a word. Its other conversations wait for the one that takes its place. */
async function replace(change: Change, requestId: string, next: Omit<RequestRow, "id" | "sealed">): Promise<void> {
  const { services, tx, conversation } = change;
  const { store } = services;
  const rows = await rowsOf(tx, requestId);
  const { request_id, tool_id, title, created_at, lapses_at } = next;
  for (const row of rows.filter(({ open, conversation_id }) => open && conversation_id !== conversation.id)) {
    // Its history knows the request by the old id.
    const request = JSON.stringify({ ...requestOf(next), id: requestOf(row).id });
    const shared = { ...UNDECIDED, request_id, request, tool_id, title, created_at, lapses_at };
    await addRow(store, tx, { ...row, ...shared, leads: 0, turn_id: null }, tokenOf(store, row));
  }
  const [lead] = rows;
  const end =
    lead?.status === "approved"
      ? ({ outcome: "changed", problem: "Another rule needs the team now, so there is a new request." } as const)
      : ({ status: "replaced", decided_at: store.now() } as const);
  await updateRequest(store, tx, requestId, { ...end, ...CLOSED });
  if (lead) await announceEnd(change, { ...lead, ...end });
}
