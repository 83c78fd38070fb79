import type { Link, Upkeep } from "../adapter.js";
import { type Mailbox, withMailbox } from "./imap.js";
import { type Cursor, readNewMail } from "./new-mail.js";
import { readMail } from "./read-mail.js";
import { type Settings, serverOf } from "./settings.js";

const PAUSE_MS = 15_000;
/** Providers lock an account that is given a wrong password too often. */
const PAUSE_AFTER_FAULT_MS = 120_000;

type Place = { mailbox: string; cursor: Cursor; hasFailed?: true };

export function mailboxOf(settings: Settings, maxBytes: number): Mailbox | undefined {
  const server = serverOf(settings, "imap");
  return server && { ...server, folder: settings.imap_folder || "INBOX", maxBytes };
}

/** One look into the mailbox. Gives the pause before the next. */
export async function poll(link: Link<Settings>, upkeep: Upkeep, maxBytes: number): Promise<number | undefined> {
  const target = mailboxOf(link.settings, maxBytes);
  if (!target) return void (await upkeep.save({ state: null }));
  const now = link.now();
  const mailbox = JSON.stringify([target.url.hostname, target.user, target.folder]);
  const saved = upkeep.state as Place | null;
  const place = saved?.mailbox === mailbox ? saved : { mailbox, cursor: { since: now } };
  if (place !== saved) await upkeep.save({ state: place });

  const take = async (raw: Buffer, isWhole: boolean): Promise<void> =>
    upkeep.receive([await readMail(link, raw, isWhole)]);
  try {
    const { cursor, more } = await withMailbox(link.transport.sockets, target, (client, opened) =>
      readNewMail(client, opened, place.cursor, { now, maxBytes, take }),
    );
    // A fault in sending is not mended by a good read.
    await upkeep.save({ state: { mailbox, cursor }, fault: place.hasFailed && null });
    return more ? 0 : PAUSE_MS;
  } catch (error) {
    await upkeep.save({ state: { ...place, hasFailed: true }, fault: `IMAP: ${(error as Error).message}` });
    return PAUSE_AFTER_FAULT_MS;
  }
}
