import type { AttachmentView } from "../../api/channels.js";
import type { Page, PageQuery } from "../../api/common.js";
import type { Attachment } from "../../channels/events.js";
import type { Database } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import { readFile, writeFile } from "../bundles.js";
import type { Change } from "../conversations/change.js";
import type { Conversation } from "../conversations/conversation.js";
import { toPage } from "../page.js";
import { notFound, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { isChannelKind } from "./adapters.js";
import { connect, readChannel, safeToShow } from "./stored-channel.js";

/** In an event that waits in the store. */
export type StoredAttachment = Omit<Attachment, "bytes"> & { bundle?: string };

/** Moves the files out of an event that is about to be stored, since one large value would hold the server up. */
export async function setFilesAside(
  store: Store,
  workspaceId: string,
  eventId: string,
  attachments: Attachment[],
): Promise<StoredAttachment[]> {
  const stored: StoredAttachment[] = [];
  for (const { bytes, ...rest } of attachments)
    stored.push({ ...rest, bundle: bytes && (await writeFile(store, workspaceId, bytes, eventId)) });
  return stored;
}

export async function keepFiles(change: Change, message_id: string, attachments: StoredAttachment[]): Promise<void> {
  const { services, tx, conversation } = change;
  for (const { name, source, bundle } of attachments) {
    if (source === undefined && !bundle) continue;
    const file = { name: JSON.stringify(name), source: JSON.stringify(source), bundle };
    await tx
      .insertInto("attachments")
      .values({ id: newId("att", services.store.now()), conversation_id: conversation.id, message_id, ...file })
      .execute();
  }
}

export async function listAttachments(
  db: Database,
  { id }: Pick<Conversation, "id">,
  { cursor = "", limit }: PageQuery,
): Promise<Page<AttachmentView>> {
  const rows = await db
    .selectFrom("attachments")
    .select(["id", "message_id", "name"])
    .where("conversation_id", "=", id)
    .where("id", ">", cursor)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    (row) => row.id,
    (row) => ({ ...row, name: JSON.parse(row.name) }),
  );
}

export async function downloadAttachment(
  services: Services,
  { id: conversation_id, workspace_id, channel }: Pick<Conversation, "id" | "workspace_id" | "channel">,
  id: string,
): Promise<{ name: string; bytes: Buffer }> {
  const { store, settings } = services;
  const found = store.db
    .selectFrom("attachments")
    .selectAll()
    .where((column) => column.and({ id, conversation_id }));
  const file = await found.executeTakeFirst();
  if (!file || !isChannelKind(channel)) throw notFound("attachment");
  const name: string = JSON.parse(file.name);
  if (file.bundle) {
    const bytes = await readFile(store, file.bundle);
    // An erasure between two pieces would have cut the file short.
    if (!(await found.executeTakeFirst())) throw notFound("attachment");
    return { name, bytes };
  }
  const { row, adapter, link } = await connect(services, await readChannel(store.db, workspace_id, channel));
  const bytes = await adapter
    .download?.(link, JSON.parse(file.source ?? "null"), settings.limits.upload_bytes)
    .catch((error) => {
      throw new Problem(
        502,
        "not_available",
        safeToShow(store, row, `The file could not be fetched. ${error.message}`),
      );
    });
  if (!bytes) throw notFound("attachment");
  return { name, bytes };
}
