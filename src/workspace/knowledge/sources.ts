import type { NewSource, SourceChanges, SourceView } from "../../api/knowledge.js";
import type { Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import { recordChange } from "../audit/changes.js";
import { release, writeFile } from "../bundles.js";
import type { Caller } from "../caller.js";
import { invalid, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { changeWorkspace } from "../settings/workspace.js";
import { refuseStale } from "../stale.js";
import { READ_TASK, readSourceRow, type SourceRow, showSource } from "./stored-source.js";

type Origin = Pick<SourceRow, "kind" | "name" | "url" | "original"> &
  Partial<Pick<SourceRow, "crawl" | "refresh_hours">>;

const WAITING = { status: "queued", pages_read: 0, pages_found: 1 } as const;
const UNREAD = {
  revision: 1,
  crawl: 0,
  refresh_hours: 0,
  passages: null,
  visits: null,
  embedded_count: null,
  document_count: 0,
  passage_count: 0,
  characters: 0,
  problems: "[]",
  read_at: null,
};

const EDITABLE: Record<SourceRow["kind"], { fields: string[]; message: string }> = {
  text: { fields: ["name", "text", "url"], message: "Only an address has crawl and refresh_hours." },
  url: { fields: ["crawl", "refresh_hours"], message: "Only crawl and refresh_hours of an address can be changed." },
  file: { fields: [], message: "A file cannot be edited. Upload it again, with replace=true." },
};

export async function addSource({ store, runtime }: Services, caller: Caller, draft: NewSource): Promise<SourceView> {
  if (draft.kind === "text") {
    const original = await writeFile(store, caller.workspaceId, Buffer.from(draft.text));
    const origin = { kind: draft.kind, name: draft.name, url: draft.url ?? null, original };
    return store.transaction((tx) => insert(store, tx, caller, origin));
  }
  const { kind, url, crawl, refresh_hours } = draft;
  const refusal = runtime.transport.policy.refuseUrl(new URL(url));
  if (refusal) throw invalid([{ path: "url", message: refusal }]);
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const origin = { kind, name: url, url, original: null, crawl: Number(crawl), refresh_hours };
    if (await namesake(tx, caller, origin))
      throw alreadyThere("url", "This address is already a source. Have it read again.");
    return insert(store, tx, caller, origin);
  });
}

export async function addFile(
  store: Store,
  caller: Caller,
  { name, replace }: { name: string; replace?: boolean },
  bytes: Buffer,
): Promise<SourceView> {
  if (bytes.length === 0) throw invalid([{ path: "", message: `${name} is empty. Send the file itself as the body.` }]);
  const origin: Origin = { kind: "file", name, url: null, original: await writeFile(store, caller.workspaceId, bytes) };
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const earlier = await namesake(tx, caller, origin);
    if (!earlier) return insert(store, tx, caller, origin);
    if (!replace)
      throw alreadyThere("name", `There is already a file named ${name}. Replace it, or choose another name.`);
    return requeue(store, tx, caller, earlier, origin);
  });
}

export async function editSource(
  store: Store,
  caller: Caller,
  id: string,
  given: SourceChanges,
  seen?: string,
): Promise<SourceView> {
  const { fields, message } = EDITABLE[(await readSourceRow(store.db, caller.workspaceId, id)).kind];
  if (Object.keys(given).some((field) => !fields.includes(field))) throw invalid([{ path: "", message }]);
  const { text, crawl, ...rest } = given;
  const changes = { ...rest, ...(crawl !== undefined && { crawl: Number(crawl) }) };
  const written = text === undefined ? {} : { original: await writeFile(store, caller.workspaceId, Buffer.from(text)) };
  return readAgain(store, caller, id, { ...changes, ...written }, seen);
}

export function readAgain(
  store: Store,
  caller: Caller,
  id: string,
  changes: Partial<Origin> = {},
  seen?: string,
): Promise<SourceView> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const row = await readSourceRow(tx, caller.workspaceId, id);
    refuseStale(seen, String(row.revision));
    return requeue(store, tx, caller, row, changes);
  });
}

export function deleteSource(store: Store, caller: Caller, id: string): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const { original, passages, visits, refresh_hours } = await readSourceRow(tx, caller.workspaceId, id);
    await tx.deleteFrom("knowledge_sources").where("id", "=", id).execute();
    await release(store, tx, original, passages, visits);
    // Its next reading finds it gone, and ends.
    if (refresh_hours > 0) await store.scheduler.wake(tx, READ_TASK, id);
    await recordChange(tx, caller, "knowledge.deleted", id, store.now());
  });
}

async function insert(store: Store, tx: Tx, caller: Caller, origin: Origin): Promise<SourceView> {
  const now = store.now();
  const row = {
    id: newId("source", now),
    workspace_id: caller.workspaceId,
    ...WAITING,
    ...UNREAD,
    ...origin,
    created_at: now,
  };
  await tx.insertInto("knowledge_sources").values(row).execute();
  return queued(store, tx, caller, row);
}

async function requeue(
  store: Store,
  tx: Tx,
  caller: Caller,
  row: SourceRow,
  changes: Partial<Origin>,
): Promise<SourceView> {
  const saved = { ...changes, ...WAITING, revision: row.revision + 1 };
  await tx.updateTable("knowledge_sources").set(saved).where("id", "=", row.id).execute();
  if (changes.original) await release(store, tx, row.original);
  return queued(store, tx, caller, { ...row, ...saved });
}

async function queued({ scheduler, now }: Store, tx: Tx, caller: Caller, row: SourceRow): Promise<SourceView> {
  await scheduler.wake(tx, READ_TASK, row.id);
  await recordChange(tx, caller, "knowledge.saved", row.id, now());
  return showSource(row);
}

function namesake(tx: Tx, { workspaceId }: Caller, { kind, name }: Origin): Promise<SourceRow | undefined> {
  return tx
    .selectFrom("knowledge_sources")
    .selectAll()
    .where((row) => row.and({ workspace_id: workspaceId, kind, name }))
    .executeTakeFirst();
}

function alreadyThere(path: string, message: string): Problem {
  return new Problem(409, "name_taken", message, { issues: [{ path, message }] });
}
