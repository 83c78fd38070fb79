import { once } from "node:events";
import PostalMime, { type Email } from "postal-mime";
import { startWorker } from "../../worker.js";

/** A mail inside a mail stays a file, so that its words are not taken for the sender's. */
export const PARSING = { forceRfc822Attachments: true };

/** The parser never yields, so a larger mail would hold up every other visitor. */
const LARGEST_IN_THREAD = 256 * 1024;
/** A character set, of a part or in a header, that is not Unicode or Western. Node's own decoder lacks letters of many. */
const OTHER_CHARSET =
  /(?:\bcharset\*?\s?=\s?["']?|=\?(?=[\w-]{1,40}\?[bq]\?))(?!utf-?8|us-ascii|iso-8859-1\b|windows-1252|3D)\w/i;
const TIME_LIMIT_MS = 30_000;
const HEAD_BYTES = 65_536;

/** It never fails. When the body is past reading, the headers still say whom to tell. */
export function parseMail(raw: Buffer): Promise<Partial<Email>> {
  const head = (): string =>
    raw
      .toString("utf8", 0, HEAD_BYTES)
      .split(/\n\r?\n/, 1)
      .join();
  const needsWorker = raw.length > LARGEST_IN_THREAD || OTHER_CHARSET.test(raw.toString("latin1"));
  return (needsWorker ? parseInWorker(raw) : PostalMime.parse(raw, PARSING))
    .catch(() => PostalMime.parse(head()))
    .catch(() => ({}));
}

async function parseInWorker(raw: Buffer): Promise<Email> {
  const worker = startWorker("channels/email/parse-worker.js", raw);
  try {
    const [mail] = await once(worker, "message", { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    return mail;
  } finally {
    await worker.terminate();
  }
}
