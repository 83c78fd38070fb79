import { createHash } from "node:crypto";
import type { Email } from "postal-mime";

/** Where a mail stands, and so where its answer goes. */
export type Thread = {
  /** The same for every mail that descends from one first mail. */
  id: string;
  /** Oldest first, ending with the mail's own Message-ID. */
  references: string[];
};

const MESSAGE_ID = /<[!-;=?-~]{1,250}>/g;
/** A thread's id and a message's. With `.ref`, it is the copy that travels in References. */
const OURS = /^<([\da-f]{24})\.([\w-]+)(\.ref)?@/;
const MOST_REFERENCES = 20;

export function digestOf(...parts: (string | Buffer)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 24);
}

/**
 * `quotes` is the message of ours that the mail directly answers. Subjects play no part. `fallback` names the thread of
 * a mail that has no ids at all.
 */
export function placeOf(mail: Partial<Email>, fallback: string): { thread: Thread; quotes: string | null } {
  const [parent] = idsIn(mail.inReplyTo);
  const earlier = [...new Set([...idsIn(mail.references), ...(parent ? [parent] : [])])];
  const all = [...earlier, ...idsIn(mail.messageId).slice(0, 1)];
  const id = earlier.map((one) => OURS.exec(one)?.[1]).findLast(Boolean) ?? digestOf(all[0] ?? fallback);
  const references = all.toSpliced(1, Math.max(0, all.length - MOST_REFERENCES));
  const [, , copied, isCopy] = OURS.exec(earlier.at(-3) ?? "") ?? [];
  const quotes = ourMessageIn(parent ?? "") ?? (parent && isCopy ? copied : undefined);
  return { thread: { id, references }, quotes: quotes ?? null };
}

export function ourMessageIn(messageId: string): string | undefined {
  return OURS.exec(messageId)?.[2];
}

/** Some relays, such as Amazon SES, replace the Message-ID. A copy just before the parent's id survives that. */
export function replyHeaders(
  { id, references }: Thread,
  message: string,
  domain: string,
): { messageId: string; inReplyTo?: string; references: string[] } {
  return {
    messageId: `<${id}.${message}@${domain}>`,
    inReplyTo: references.at(-1),
    references: references.toSpliced(-1, 0, `<${id}.${message}.ref@${domain}>`),
  };
}

function idsIn(header = ""): string[] {
  return header.match(MESSAGE_ID) ?? [];
}
