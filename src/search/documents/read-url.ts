import type { Transport } from "../../egress/transport.js";
import { DocumentError, type KnowledgeDocument, maxDocumentBytes } from "./document.js";
import { readDocument } from "./read-document.js";
import { readSitemap } from "./sitemap.js";

export interface UrlContents {
  documents: KnowledgeDocument[];
  /** One for each page that was left out, and one for each limit that cut a sitemap short. */
  problems: DocumentError[];
  /** For each document's URL, the addresses that led to it: the first one, any further sitemaps, and its own as listed. */
  trails: Map<string, string[]>;
  /** The addresses that could not be read. `isGone` is for 404 and 410. */
  failed: Map<string, { isGone: boolean }>;
}

const maxAddresses = 1000;
const maxCharacters = 2 * maxDocumentBytes;
const atOnce = 4;

const siteOf = (url: string): string => (URL.canParse(url) ? new URL(url).host.replace(/^www\./, "") : "");

/** Reads a page, a PDF, or all that a sitemap or a sitemap index lists. It rejects only when `signal` aborts. */
export async function readUrl(
  url: string,
  transport: Pick<Transport, "download">,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (done: number, total: number) => unknown } = {},
): Promise<UrlContents> {
  /** Each address, with its trail. */
  const queue = new Map([[url, [url]]]);
  const trails: UrlContents["trails"] = new Map();
  const failed: UrlContents["failed"] = new Map();
  const documents = new Map<string, KnowledgeDocument>();
  const problems: DocumentError[] = [];
  let characters = 0;

  function enqueue(sitemap: string, addresses: string[], trail: string[]): void {
    if (addresses.length === 0) throw new Error("the sitemap lists no pages.");
    // Or somebody's sitemap could have a private host from the allowlist read out to visitors.
    const own = addresses.filter((address) => [siteOf(url), siteOf(sitemap)].includes(siteOf(address)));
    const fresh = [...new Set(own)].filter((address) => !queue.has(address));
    const room = maxAddresses + 1 - queue.size;
    for (const address of fresh.slice(0, room)) queue.set(address, [...trail, address]);
    const leftOut = (count: number, why: string): void => {
      if (count > 0) problems.push(new DocumentError(sitemap, `${count} of its addresses ${why}.`));
    };
    leftOut(addresses.length - own.length, "are not on its site");
    leftOut(fresh.length - room, `are past the limit of ${maxAddresses}`);
  }

  async function read(address: string): Promise<KnowledgeDocument | undefined> {
    const page = await transport.download(address, { maxBytes: maxDocumentBytes, signal });
    const sitemap = await readSitemap(page.bytes);
    const trail = queue.get(address) ?? [];
    if (sitemap) return void enqueue(page.url, sitemap, trail);
    trails.set(page.url, trail);
    const name = new URL(page.url).pathname;
    return { ...(await readDocument({ name, bytes: page.bytes, contentType: page.contentType })), url: page.url };
  }

  for (let done = 0; done < queue.size; ) {
    const addresses = [...queue.keys()].slice(done, done + atOnce);
    done += addresses.length;
    const outcomes = await Promise.allSettled(addresses.map(read));
    signal?.throwIfAborted();
    for (const [i, outcome] of outcomes.entries()) {
      if (outcome.status === "rejected") {
        const address = addresses[i] as string;
        problems.push(problemAt(address, outcome.reason));
        failed.set(address, { isGone: [404, 410].includes(outcome.reason.status) });
      } else if (outcome.value) {
        // Addresses that redirect to one page give one document.
        documents.set(outcome.value.url as string, outcome.value);
        characters += outcome.value.text.length;
      }
    }
    await onProgress?.(done, queue.size);
    if (characters > maxCharacters && done < queue.size) {
      problems.push(
        new DocumentError(url, `${queue.size - done} of its addresses are past the limit of 64 MB of text.`),
      );
      break;
    }
  }
  return { documents: [...documents.values()], problems, trails, failed };
}

function problemAt(address: string, error: Error): DocumentError {
  const reason = error instanceof DocumentError ? error.reason : error.message;
  return new DocumentError(address, reason.replace(`${address} `, "it "), { cause: error });
}
