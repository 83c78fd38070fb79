import { setTimeout as sleep } from "node:timers/promises";
import type { Transport } from "../../egress/transport.js";
import { DocumentError, type KnowledgeDocument, lossesOf } from "./document.js";
import { openSite, type Site } from "./site.js";
import { type Listing, siteOf } from "./sitemap.js";
import { type Visit, type Visited, type VisitedPage, visitPage } from "./visit.js";

export interface UrlContents {
  /** The pages that are new or have changed. */
  documents: KnowledgeDocument[];
  /** The URLs of the pages that are as they were at the last reading. */
  unchanged: Set<string>;
  /** One for each page that was left out, and one for each limit that cut the reading short. */
  problems: DocumentError[];
  /** For each page's URL, the addresses that led to it: the first one, any sitemaps or pages, and its own as listed. */
  trails: Map<string, string[]>;
  /** The addresses that could not be read. `isGone` is for 404 and 410. */
  failed: Map<string, { isGone: boolean }>;
  /** By address, for the next reading's `last`. */
  visits: Map<string, Visit>;
}

export interface ReadUrlOptions {
  /** Whether a web page brings the pages under it along. It does by default. */
  crawl?: boolean;
  /** The last reading's visits. */
  last?: Map<string, Visit>;
  /** Whether a page that its sitemap gives as unchanged is not asked for at all. */
  trustsSitemap?: boolean;
  now?: () => number;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => unknown;
}

type Entry = Listing & { trail: string[] };

const maxAddresses = 1000;
/** In MB. What a crawl comes upon may never end, so it is stopped sooner than a sitemap. */
const maxText = { sitemap: 64, crawl: 16 };
const maxDownloadBytes = 2 ** 30;
const maxMs = 30 * 60_000;
/** Links from the first page. Only a calendar or another endless chain goes deeper. */
const maxDepth = 20;
const atOnce = 4;

/** Reads a document, all that a sitemap lists, or a page with the pages under it. It rejects only when `signal` aborts. */
export function readUrl(
  url: string,
  transport: Pick<Transport, "download">,
  options: ReadUrlOptions = {},
): Promise<UrlContents> {
  return new UrlReading(url, transport, options).run();
}

class UrlReading {
  readonly #url: string;
  readonly #transport: Pick<Transport, "download">;
  readonly #options: ReadUrlOptions;
  readonly #queue = new Map<string, Entry>();
  readonly #documents = new Map<string, KnowledgeDocument>();
  readonly #contents: Omit<UrlContents, "documents"> = {
    unchanged: new Set(),
    problems: [],
    trails: new Map(),
    failed: new Map(),
    visits: new Map(),
  };
  /** Set when the first address is a page whose site is crawled. */
  #site?: Site;
  readonly #digests = new Set<string>();
  /** What a crawl left out. Each is said once, however many links it holds for. */
  readonly #notes = new Set<string>();
  #characters = 0;
  #bytes = 0;

  constructor(url: string, transport: Pick<Transport, "download">, options: ReadUrlOptions) {
    this.#url = url;
    this.#transport = transport;
    this.#options = options;
    this.#queue.set(url, { address: url, trail: [url] });
  }

  async run(): Promise<UrlContents> {
    const { last, trustsSitemap, signal, onProgress, now = Date.now } = this.#options;
    const deadline = now() + maxMs;
    for (let done = 0; done < this.#queue.size; ) {
      const delayMs = this.#site?.robots.delayMs ?? 0;
      const limit = this.#limitReached(now() + delayMs > deadline);
      if (limit) {
        this.#notes.add(`${this.#queue.size - done} of its addresses are past the limit of ${limit}.`);
        break;
      }
      if (delayMs > 0) await sleep(delayMs, undefined, { signal });
      const entries = [...this.#queue.values()].slice(done, done + (delayMs > 0 ? 1 : atOnce));
      done += entries.length;
      const options = { signal, trustsSitemap, now: now(), isCrawled: this.#site !== undefined };
      const outcomes = await Promise.allSettled(
        entries.map((entry) => visitPage(entry, last?.get(entry.address), this.#transport, options)),
      );
      for (const [i, outcome] of outcomes.entries()) {
        const entry = entries[i] as Entry;
        if (outcome.status === "rejected") this.#fail(entry.address, outcome.reason);
        else await this.#take(entry, outcome.value).catch((error) => this.#fail(entry.address, error));
      }
      signal?.throwIfAborted();
      await onProgress?.(done, this.#queue.size);
    }
    for (const note of this.#notes) this.#contents.problems.push(new DocumentError(this.#url, note));
    return { documents: [...this.#documents.values()], ...this.#contents };
  }

  #limitReached(isLate: boolean): string | undefined {
    const megabytes = this.#site ? maxText.crawl : maxText.sitemap;
    if (this.#characters > megabytes * 2 ** 20) return `${megabytes} MB of text`;
    if (this.#bytes > maxDownloadBytes) return "1 GB of downloads";
    return isLate ? "30 minutes" : undefined;
  }

  async #take(entry: Entry, visited: Visited): Promise<void> {
    this.#bytes += visited.bytes;
    if ("listings" in visited) {
      if (!this.#site) this.#addSitemap(visited.url, visited.listings, entry.trail);
      return;
    }
    const { visit, error } = visited;
    const isFirst = entry.address === this.#url;
    if (this.#site && !this.#isWanted(this.#site, entry, visit)) return;
    if (!error) this.#keep(entry, visited);
    if (isFirst && visit.links && this.#options.crawl !== false) await this.#openSite(visit);
    for (const address of this.#site?.linksFrom(visit) ?? []) this.#follow({ address }, entry.trail);
    // A front page often has nothing but navigation.
    if (error && !(isFirst && this.#queue.size > 1)) throw error;
  }

  /** False for a page that redirects out of the site's part, and for one whose text has been seen under another address. */
  #isWanted({ holds, robots }: Site, { address }: Entry, { url, digest }: Visit): boolean {
    if (siteOf(url) !== siteOf(address)) throw new Error("it redirects to another site.");
    return holds(url) && robots.allows(url) && !(digest && this.#digests.has(digest));
  }

  #keep({ address, trail }: Entry, { visit, document }: VisitedPage): void {
    const { visits, trails, unchanged } = this.#contents;
    visits.set(address, visit);
    trails.set(visit.url, trail);
    if (visit.digest) this.#digests.add(visit.digest);
    // Addresses that redirect to one page give one document.
    if (document) this.#documents.set(visit.url, document);
    else unchanged.add(visit.url);
    if (document) this.#contents.problems.push(...lossesOf(document, visit.url));
    this.#characters += visit.characters ?? 0;
  }

  #fail(address: string, error: Error & { status?: number }): void {
    const reason = error instanceof DocumentError ? error.reason : error.message;
    this.#contents.problems.push(new DocumentError(address, reason.replace(`${address} `, "it "), { cause: error }));
    this.#contents.failed.set(address, { isGone: error.status === 404 || error.status === 410 });
  }

  /** Adds all that a sitemap lists, when the first address is one. */
  #addSitemap(sitemap: string, listings: Listing[], trail: string[]): void {
    if (listings.length === 0) throw new Error("the sitemap lists no pages.");
    // Or somebody's sitemap could have a private host from the allowlist read out to visitors.
    const own = listings.filter(({ address }) => [siteOf(this.#url), siteOf(sitemap)].includes(siteOf(address)));
    const past = new Set(own.filter((listing) => !this.#add(listing, trail)).map(({ address }) => address));
    const leftOut = (count: number, why: string): void => {
      if (count > 0) this.#contents.problems.push(new DocumentError(sitemap, `${count} of its addresses ${why}.`));
    };
    leftOut(listings.length - own.length, "are not on its site");
    leftOut(past.size, `are past the limit of ${maxAddresses}`);
  }

  async #openSite(front: Visit): Promise<void> {
    this.#site = await openSite(this.#url, front, this.#transport, this.#options.signal).catch((error: Error) => {
      throw new Error(`its links were not followed, because robots.txt could not be read: ${error.message}`);
    });
    for await (const { trail, listings, error } of this.#site.sitemaps()) {
      if (error) this.#fail(trail.at(-1) as string, error);
      for (const listing of listings) if (listing.address !== front.url) this.#follow(listing, [this.#url, ...trail]);
    }
  }

  /** Adds a page that a crawl has come upon. */
  #follow(listing: Listing, trail: string[]): void {
    if (this.#queue.has(listing.address) || this.#contents.trails.has(listing.address)) return;
    if (!this.#site?.robots.allows(listing.address))
      this.#notes.add("robots.txt keeps Splicebox from some of its pages.");
    else if (trail.length > maxDepth) this.#notes.add(`pages that are over ${maxDepth} links away were left out.`);
    else if (!this.#add(listing, trail))
      this.#notes.add(`it has over ${maxAddresses} pages, and the rest were left out. Add its sections one by one.`);
  }

  /** False when there is no room. */
  #add(listing: Listing, trail: string[]): boolean {
    const { address } = listing;
    if (this.#queue.has(address)) return true;
    if (this.#queue.size > maxAddresses) return false;
    this.#queue.set(address, { ...listing, trail: [...trail, address] });
    return true;
  }
}
