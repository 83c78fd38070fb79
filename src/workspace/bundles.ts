import { setImmediate } from "node:timers/promises";
import type { Tx } from "../store/database.js";
import { newId } from "../store/ids.js";
import type { Store } from "../store/store.js";

// A bundle is a file, or a source's passages, stored in pieces so that no one query holds the server up.

export const DISCARD_TASK = "bundle.discard";

/** By then a bundle belongs to a source, an attachment or a channel's event, or whoever was writing it has died. */
const ADOPTION_MS = 3_600_000;
/** A multiple of three, so that each piece is whole in base64. */
const PIECE_BYTES = 384 * 1024;

/** With an `eventId`, the bundle is kept for as long as that event waits. */
export async function writeBundle(
  store: Store,
  workspaceId: string,
  pieces: Iterable<string>,
  eventId = "",
): Promise<string> {
  const bundle = `${eventId}/${newId("bundle", store.now())}`;
  await store.transaction((tx) => store.scheduler.wake(tx, DISCARD_TASK, bundle, store.now() + ADOPTION_MS));
  let position = 0;
  for (const content of pieces) {
    const piece = { bundle, position: position++, workspace_id: workspaceId, content };
    await store.db.insertInto("pieces").values(piece).execute();
    await setImmediate();
  }
  return bundle;
}

export async function* readBundle({ db }: Store, bundle: string): AsyncGenerator<string> {
  for (let position = 0; ; position++) {
    const piece = await db
      .selectFrom("pieces")
      .select("content")
      .where((row) => row.and({ bundle, position }))
      .executeTakeFirst();
    if (!piece) return;
    yield piece.content;
    await setImmediate();
  }
}

export function writeFile(store: Store, workspaceId: string, bytes: Buffer, eventId?: string): Promise<string> {
  function* pieces(): Generator<string> {
    for (let from = 0; from < bytes.length; from += PIECE_BYTES)
      yield bytes.toString("base64", from, from + PIECE_BYTES);
  }
  return writeBundle(store, workspaceId, pieces(), eventId);
}

export async function readFile(store: Store, bundle: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const piece of readBundle(store, bundle)) chunks.push(Buffer.from(piece, "base64"));
  return Buffer.concat(chunks);
}

/** Call it in the transaction after which nothing has these bundles. */
export async function release({ scheduler }: Store, tx: Tx, ...bundles: (string | null | undefined)[]): Promise<void> {
  for (const bundle of bundles) if (bundle) await scheduler.wake(tx, DISCARD_TASK, bundle);
}

/** Releases attachments' files. Gives them, and any copy that a crash left when their event first came. */
export async function releaseWithCopies(store: Store, tx: Tx, bundles: string[]): Promise<string[]> {
  if (bundles.length === 0) return [];
  await release(store, tx, ...bundles);
  const events = new Set(bundles.map(eventOf));
  const inDoubt = await tx.selectFrom("tasks").select("id").where("kind", "=", DISCARD_TASK).execute();
  return inDoubt.map(({ id }) => id).filter((bundle) => events.has(eventOf(bundle)));
}

function eventOf(bundle: string): string {
  return bundle.slice(0, bundle.indexOf("/"));
}

export async function discardUnused(store: Store, bundle: string): Promise<number | undefined> {
  const { db, now } = store;
  const eventId = eventOf(bundle);
  // The event is looked at first, since it hands its files to attachments in the moment that it stops waiting.
  const event = db.selectFrom("channel_events").select("id").where("id", "=", eventId).where("lane", "is not", null);
  if (await event.executeTakeFirst()) return now() + ADOPTION_MS;
  const owner = eventId
    ? db.selectFrom("attachments").select("id").where("bundle", "=", bundle)
    : db
        .selectFrom("knowledge_sources")
        .select("id")
        .where((row) => row.or({ original: bundle, passages: bundle, visits: bundle }));
  if (!(await owner.executeTakeFirst())) await discard(store, bundle);
  return undefined;
}

/** Tries every piece. `deleteInSteps` would stop early where the scheduler is discarding the same bundle. */
export async function discard({ db }: Store, bundle: string): Promise<void> {
  for (const { position } of await db.selectFrom("pieces").select("position").where("bundle", "=", bundle).execute()) {
    await db
      .deleteFrom("pieces")
      .where((row) => row.and({ bundle, position }))
      .execute();
    await setImmediate();
  }
}
