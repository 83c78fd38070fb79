import { createHash } from "node:crypto";
import type { Validators } from "../../egress/download.js";
import type { Transport } from "../../egress/transport.js";
import { maxDocumentBytes, type ReadDocument } from "./document.js";
import { readDocument } from "./read-document.js";
import { type Listing, readSitemap } from "./sitemap.js";

/** What one reading learned of a page. With it, the next reading can tell that the page has not changed. */
export interface Visit extends Validators {
  /** When the site last answered for it. */
  at: number;
  /** When it last changed, by its sitemap. */
  listedChange?: string;
  /** Of its title and text. */
  digest?: string;
  characters?: number;
  /** Absent for anything but HTML. */
  links?: string[];
  /** Those of the links that are its menu. */
  menu?: string[];
}

/** A page that has neither `document` nor `error` is unchanged. */
export interface VisitedPage {
  visit: Visit;
  document?: ReadDocument;
  /** Why its text cannot be read. Its links may still lead somewhere. */
  error?: Error;
}

export type Visited = { bytes: number } & (VisitedPage | { url: string; listings: Listing[] });

export interface VisitOptions {
  signal?: AbortSignal;
  now: number;
  /** Whether a sitemap's word that a page has not changed is enough. */
  trustsSitemap?: boolean;
  /** Whether a crawl came upon the page, and nobody asked for it by name. */
  isCrawled?: boolean;
}

const largestCrawledPage = 5 * 2 ** 20;
const dayMs = 86_400_000;
/** Some sitemaps never update their dates. */
const longestTrustMs = 7 * dayMs;

/** Reads the page or the sitemap at an address, and downloads it only if it has changed since the `last` visit. */
export async function visitPage(
  { address, changed }: Listing,
  last: Visit | undefined,
  transport: Pick<Transport, "download">,
  { signal, now, trustsSitemap, isCrawled }: VisitOptions,
): Promise<Visited> {
  if (last && trustsSitemap && isListedAsUnchanged(last, changed, now)) return { visit: last, bytes: 0 };
  const checked = { at: now, listedChange: changed };
  const unless = last && { url: last.url, etag: last.etag, lastModified: last.lastModified };
  const page = await transport
    .download(address, { maxBytes: maxDocumentBytes, signal, unless })
    .catch((error) => (last && error.status === 304 ? undefined : Promise.reject(error)));
  if (!page) return { visit: { ...(last as Visit), ...checked }, bytes: 0 };

  const { url, etag, lastModified, contentType } = page;
  const bytes = page.bytes.length;
  const listings = await readSitemap(page.bytes);
  if (listings) return { url, listings, bytes };

  const isHtml = /html/i.test(contentType);
  if (isCrawled && isHtml && bytes > largestCrawledPage) throw new Error("it is a web page of over 5 MB.");
  const { linksIn, withoutMenu } = await import("./links.js");
  const links = isHtml ? await linksIn(new TextDecoder().decode(page.bytes), url) : undefined;
  const visit = { url, etag, lastModified, ...checked, links: links && [...new Set(links.map((link) => link.url))] };
  try {
    const read = await readDocument({ name: new URL(url).pathname, bytes: page.bytes, contentType, url });
    const digest = createHash("sha256").update(`${read.title}\n${read.text}`).digest("base64url");
    const { text, menu } = withoutMenu(read.text, links ?? []);
    const isUnchanged = digest === last?.digest && url === last.url;
    return {
      visit: { ...visit, digest, menu, characters: text.length },
      document: isUnchanged ? undefined : { ...read, text, url },
      bytes,
    };
  } catch (error) {
    return { visit, error: error as Error, bytes };
  }
}

function isListedAsUnchanged({ at, listedChange }: Visit, changed: string | undefined, now: number): boolean {
  if (!changed || changed !== listedChange || now - at > longestTrustMs) return false;
  // A date with no time also covers a later change on that day, in any time zone.
  return at > Date.parse(changed) + (changed.includes("T") ? 0 : 2 * dayMs);
}
