import type { Transport } from "../../egress/transport.js";
import { maxDocumentBytes } from "./document.js";
import { isAbsent, type Robots, readRobots } from "./robots.js";
import { type Listing, readSitemap, siteOf } from "./sitemap.js";
import type { Visit } from "./visit.js";

/** The part of a website that belongs to an address. */
export interface Site {
  robots: Robots;
  /** Whether an address is in this part, whatever robots.txt says of it. */
  holds(address: string): boolean;
  /** The links of a page that lead to more of it. */
  linksFrom(page: Visit): string[];
  /** Each of its sitemaps, with the pages of this part that it lists, or else with why it cannot be read. */
  sitemaps(): AsyncGenerator<{ trail: string[]; listings: Listing[]; error?: Error }>;
}

const mostSitemaps = 50;

/** The path that the pages under an address start with. A front page such as `index.html` stands for its folder. */
function folderOf(address: string): string {
  return new URL(address).pathname.replace(/\/(?:index|home|default)(?:\.\w+)?\/?$/i, "/").replace(/\/?$/, "/");
}

/**
 * The pages under `address`, whose own page is `front`. If it links to none, and is a menu, then they are the pages
 * that menus lead to. Rejects when robots.txt cannot be read.
 */
export async function openSite(
  address: string,
  front: Visit,
  transport: Pick<Transport, "download">,
  signal?: AbortSignal,
): Promise<Site> {
  const robots = await readRobots(front.url, transport, signal);
  const isOwn = (other: string): boolean => siteOf(other) === siteOf(front.url);
  const isUnder = (other: string, path: string): boolean =>
    isOwn(other) && `${new URL(other).pathname}/`.startsWith(path);
  // A redirect may lead to one language's folder (/ to /en/), or to the first of many pages (/docs to /docs/intro).
  const folders = [front.url, address].filter(isOwn).map(folderOf);
  const linked = folders.find((path) => front.links?.some((link) => isUnder(link, path) && folderOf(link) !== path));
  const folder = linked ?? folderOf(front.url);
  const followsMenus = !linked && !!front.menu?.length;

  async function* sitemaps(): ReturnType<Site["sitemaps"]> {
    const usual = [`${folder}sitemap.xml`, "/sitemap.xml"].map((path) => new URL(front.url).origin + path);
    const named = robots.sitemaps.filter(isOwn);
    const trails = new Map(
      (named.length > 0 ? named : usual.filter(robots.allows)).slice(0, mostSitemaps).map((url) => [url, [url]]),
    );
    for (const [url, trail] of trails) {
      try {
        const { bytes } = await transport.download(url, { maxBytes: maxDocumentBytes, signal });
        const listed = (await readSitemap(bytes)) ?? [];
        for (const { address, isSitemap } of listed)
          if (isSitemap && isOwn(address) && !trails.has(address) && trails.size < mostSitemaps)
            trails.set(address, [...trail, address]);
        yield { trail, listings: listed.filter(({ address, isSitemap }) => !isSitemap && isUnder(address, folder)) };
      } catch (error) {
        signal?.throwIfAborted();
        if (!isAbsent(error as { status?: number })) yield { trail, listings: [], error: error as Error };
      }
    }
  }

  const holds = (other: string): boolean => (followsMenus ? isOwn(other) : isUnder(other, folder));
  return {
    robots,
    holds,
    sitemaps,
    linksFrom: ({ links = [], menu = [] }) => (followsMenus ? menu : links).filter(holds),
  };
}
