import type { ImapFlow, MailboxObject } from "imapflow";

/** How far a folder has been read. Flags cannot say it, since people read the same mailbox. */
export type Cursor = {
  /** Mail from before this time has been read, or was there before the mailbox was connected. */
  since: number;
  /** The folder's UIDVALIDITY. When that changes its mail has been numbered anew, and only `since` still holds. */
  validity?: string;
  nextUid?: number;
};

export interface Reader {
  now: number;
  maxBytes: number;
  /** Stores a message. The cursor passes it only afterwards, so a crash repeats it and never skips it. */
  take(raw: Buffer, isWhole: boolean): Promise<void>;
}

const BATCH = 20;
const DAY_MS = 86_400_000;
/** How far the mail server's clock may be behind ours. */
const SKEW_MS = 60_000;
/** Of a mail that is too large, the start is read: its words come before its attachments. */
const START_BYTES = 1024 * 1024;

/** Hands over the oldest of the mail past the cursor. Gives the cursor after it, and whether more is waiting. */
export async function readNewMail(
  client: ImapFlow,
  mailbox: MailboxObject,
  cursor: Cursor,
  { now, maxBytes, take }: Reader,
): Promise<{ cursor: Cursor; more: boolean }> {
  const validity = String(mailbox.uidValidity);
  const first = (cursor.validity === validity && cursor.nextUid) || (await firstSince(client, mailbox, cursor.since));
  const found = first < mailbox.uidNext ? await search(client, { uid: `${first}:${mailbox.uidNext - 1}` }) : [];
  for (const uid of found.slice(0, BATCH)) {
    const head = await client.fetchOne(uid, { size: true }, { uid: true });
    const isWhole = !head || (head.size ?? 0) <= maxBytes;
    const maxLength = isWhole ? maxBytes : Math.min(START_BYTES, maxBytes);
    const { source } = (await client.fetchOne(uid, { source: { maxLength } }, { uid: true })) || {};
    if (source) await take(source, isWhole);
    else if ((await search(client, { uid: String(uid) })).length > 0)
      throw new Error("A message could not be fetched.");
  }
  const waiting = found[BATCH];
  return {
    cursor: { validity, nextUid: waiting ?? mailbox.uidNext, since: waiting ? cursor.since : now },
    more: waiting !== undefined,
  };
}

/** SINCE compares whole days, in the server's time zone, so it only narrows down what to look at. */
async function firstSince(client: ImapFlow, mailbox: MailboxObject, since: number): Promise<number> {
  const recent = await search(client, { since: new Date(since - DAY_MS) });
  const dated = recent.length > 0 ? await client.fetchAll(recent, { internalDate: true }, { uid: true }) : [];
  return dated
    .filter(({ internalDate = 0 }) => new Date(internalDate).getTime() >= since - SKEW_MS)
    .reduce((lowest, { uid }) => Math.min(lowest, uid), mailbox.uidNext);
}

async function search(client: ImapFlow, query: Parameters<ImapFlow["search"]>[0]): Promise<number[]> {
  const uids = await client.search(query, { uid: true });
  // imapflow gives `false` for a failure, which must not pass for an empty folder.
  if (!uids) throw new Error("The folder could not be searched.");
  return uids.sort((a, b) => a - b);
}
