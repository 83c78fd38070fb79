import { setImmediate } from "node:timers/promises";
import { type RawBuilder, type SqlBool, sql } from "kysely";
import type { Page } from "../../api/common.js";
import type { ExportedConversation, ExportedFile, ExportQuery, FoundConversation } from "../../api/visitors.js";
import type { Caller } from "../caller.js";
import { downloadAttachment, listAttachments } from "../channels/attachments.js";
import { readHistory } from "../conversations/history.js";
import { readMessages } from "../conversations/messages.js";
import { rowsIn, showRequests } from "../conversations/team-requests/stored-request.js";
import { showTurn } from "../conversations/turns/stored-turn.js";
import { Problem } from "../problem.js";
import type { Services } from "../services.js";
import { listMatches, matchesOf } from "./find.js";
import { recordRequest } from "./record.js";

/** Both count characters of base64. A page takes no further conversation once its files are this large. */
const PAGE_FILES = 16 * 2 ** 20;
/** A reply is one string, which JavaScript limits to 512 MB. */
const CONVERSATION_FILES = 256 * 2 ** 20;

/** All that is kept of a visitor, a page of conversations at a time, oldest first. */
export async function exportVisitor(
  services: Services,
  caller: Caller,
  who: string,
  query: ExportQuery,
): Promise<Page<ExportedConversation>> {
  const { store } = services;
  const found = await listMatches(store.db, await matchesOf(caller.workspaceId, who), query, chosenBy(query));
  const data: ExportedConversation[] = [];
  let size = 0;
  for (const conversation of found.data) {
    if (size > PAGE_FILES) break;
    const exported = await exportConversation(services, caller.workspaceId, conversation);
    size += sizeOf(exported.attachments);
    data.push(exported);
    await setImmediate();
  }
  await recordRequest(store, caller, "exported", data.length);
  return { data, next: data.length < found.data.length ? (data.at(-1)?.id ?? null) : found.next };
}

/** Anybody can put somebody else's address on a mail, so such a conversation is exported only when it is asked for. */
function chosenBy({ unverified = "" }: ExportQuery): RawBuilder<SqlBool> {
  return unverified === "all"
    ? sql`true`
    : sql`(found.verified = 1 or found.id in (${sql.join(unverified.split(","))}))`;
}

async function exportConversation(
  services: Services,
  workspaceId: string,
  conversation: FoundConversation,
): Promise<ExportedConversation> {
  const { db } = services.store;
  const { id, last_seq } = conversation;
  const turns = await db.selectFrom("turns").selectAll().where("conversation_id", "=", id).orderBy("id").execute();
  return {
    ...conversation,
    messages: (await readMessages(db, id, 0, last_seq)).data,
    history: [...(await readHistory(services, id))],
    turns: turns.map(showTurn),
    requests: await showRequests(db, await rowsIn(db, id)),
    attachments: await exportFiles(services, workspaceId, conversation),
  };
}

/** A file that cannot be had is listed with the reason, and does not stop the export. */
async function exportFiles(
  services: Services,
  workspace_id: string,
  { id, channel }: FoundConversation,
): Promise<ExportedFile[]> {
  const files: ExportedFile[] = [];
  let size = 0;
  for (const file of (await listAttachments(services.store.db, { id }, { limit: 2 ** 30 })).data) {
    if (size > CONVERSATION_FILES) {
      const error = `The export is full. Download it from /conversations/${id}/attachments/${file.id}.`;
      files.push({ ...file, error });
      continue;
    }
    try {
      const { bytes } = await downloadAttachment(services, { id, workspace_id, channel }, file.id);
      const base64 = bytes.toString("base64");
      size += base64.length;
      files.push({ ...file, base64 });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      files.push({ ...file, error: error.message });
    }
  }
  return files;
}

function sizeOf(files: ExportedFile[]): number {
  return files.reduce((sum, { base64 = "" }) => sum + base64.length, 0);
}
