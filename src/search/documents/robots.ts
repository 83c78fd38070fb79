import type { Transport } from "../../egress/transport.js";
import { maxDocumentBytes } from "./document.js";

/** What a site's robots.txt says to Splicebox. */
export interface Robots {
  allows(address: string): boolean;
  sitemaps: string[];
  /** The pause that it asks for between requests. */
  delayMs: number;
}

const agent = "splicebox";
/** The least that a crawler must read (RFC 9309, 2.5). */
const mostBytes = 500 * 1024;

/** Whether a download failed because there is nothing for us at that address, and not by a fault that may pass. */
export function isAbsent({ status = 0 }: { status?: number }): boolean {
  return status >= 400 && status < 500 && status !== 429;
}

/** A site with no robots.txt allows everything. Rejects when there may be one that cannot be had (RFC 9309, 2.3.1). */
export async function readRobots(
  pageUrl: string,
  transport: Pick<Transport, "download">,
  signal?: AbortSignal,
): Promise<Robots> {
  const { origin } = new URL(pageUrl);
  const url = `${origin}/robots.txt`;
  const text = await transport.download(url, { maxBytes: maxDocumentBytes, signal }).then(
    ({ bytes }) => new TextDecoder().decode(bytes.subarray(0, mostBytes)),
    (error) => (isAbsent(error) ? "" : Promise.reject(error)),
  );
  const { default: parse } = await import("robots-parser");
  // Its types describe an ES module, but it is CommonJS.
  const rules = (parse as unknown as typeof parse.default)(url, text);
  return {
    allows(address): boolean {
      // The same rules hold with and without `www.`.
      const { pathname, search } = new URL(address);
      return rules.isAllowed(origin + pathname + search, agent) === true;
    },
    sitemaps: rules.getSitemaps().flatMap((sitemap) => URL.parse(sitemap, url)?.href ?? []),
    delayMs: 1000 * Math.max(0, rules.getCrawlDelay(agent) ?? 0),
  };
}
