import type { Link, Upkeep } from "../adapter.js";
import { connectMailbox, type Mailbox, mailboxOf } from "./imap.js";
import { type Cursor, readNewMail } from "./new-mail.js";
import { readMail } from "./read-mail.js";
import type { Settings } from "./settings.js";
import { withSmtp } from "./smtp.js";

/** IDLE reports new mail at once. These looks find a dead connection, and mail that the server did not report. */
const PAUSE_MS = 15_000;
/** Providers lock an account that is given a wrong password too often. */
const PAUSE_AFTER_FAULT_MS = 120_000;

/** `smtpTried` is the revision of the settings with which SMTP was last tried. */
type State = { smtpTried?: number; mailbox?: string; cursor?: Cursor };

export function faultOf(protocol: "SMTP" | "IMAP", error: Error & { responseText?: string }): string {
  // imapflow's own message is only "Command failed".
  return `${protocol}: ${error.responseText ?? error.message}`;
}

/** One round: tries SMTP once after each save, and looks into the mailbox. Gives the pause before the next. */
export async function upkeep(link: Link<Settings>, round: Upkeep, maxBytes: number): Promise<number | undefined> {
  const target = mailboxOf(link.settings, maxBytes);
  const mailbox = target && JSON.stringify([target.url.hostname, target.user, target.folder]);
  const saved = (round.state ?? {}) as State;
  const cursor = (saved.mailbox === mailbox && saved.cursor) || { since: link.now() };
  if (mailbox && saved.mailbox !== mailbox) await round.save({ state: { mailbox, cursor } });

  // A fault in sending is not mended by a good read.
  const known = round.fault?.replace(/(?:^| )IMAP: .*/, "");
  const { revision, stopping } = round;
  const [smtpFault, look] = await Promise.all([
    saved.smtpTried === revision ? known : withSmtp(link, undefined, stopping).catch((error) => faultOf("SMTP", error)),
    target && lookForMail(link, round, { ...target, stopping }, cursor),
  ]);
  if (stopping.aborted) return 0;
  const state = { smtpTried: revision, ...(mailbox && { mailbox, cursor: look?.cursor ?? cursor }) };
  await round.save({ state, fault: [smtpFault, look?.fault].filter(Boolean).join(" ") || null });
  return look?.pauseMs;
}

async function lookForMail(
  link: Link<Settings>,
  round: Upkeep,
  target: Mailbox,
  cursor: Cursor,
): Promise<{ pauseMs: number; cursor?: Cursor; fault?: string }> {
  const take = async (raw: Buffer, isWhole: boolean): Promise<void> =>
    round.receive([await readMail(link, raw, isWhole)]);
  const reader = { now: link.now(), maxBytes: target.maxBytes, take };
  let isNew = false;
  try {
    const connection = await round.hold((wake) => {
      isNew = true;
      return connectMailbox(link, target, wake);
    });
    const read = await connection.look((client, folder) => readNewMail(client, folder, cursor, reader));
    return { pauseMs: read.more ? 0 : PAUSE_MS, cursor: read.cursor };
  } catch (error) {
    // A held connection ends in the normal course of things, such as when its token expires. Only a new one's failure counts.
    return isNew ? { pauseMs: PAUSE_AFTER_FAULT_MS, fault: faultOf("IMAP", error as Error) } : { pauseMs: 0 };
  }
}
