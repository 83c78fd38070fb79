import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { maxDocumentBytes } from "./document.js";

/** One entry of a sitemap. */
export interface Listing {
  address: string;
  /** Its `lastmod`. */
  changed?: string;
  isSitemap?: boolean;
}

/** The host of an address, the same with and without `www.`. */
export const siteOf = (url: string): string => URL.parse(url)?.host.replace(/^www\./, "") ?? "";

/** What a sitemap or an index of them lists; undefined for anything else. Their content types vary too much to go by. */
export async function readSitemap(download: Uint8Array): Promise<Listing[] | undefined> {
  const zipped = download[0] === 0x1f && download[1] === 0x8b;
  const bytes = zipped ? await unpack(download) : download;
  const root = /<(?![?!])([\w-]+)/.exec(new TextDecoder().decode(bytes.subarray(0, 4096)))?.[1];
  if (root !== "urlset" && root !== "sitemapindex") return undefined;

  const { parseMarkup } = await import("./markup.js");
  const isSitemap = root === "sitemapindex";
  const listings: Listing[] = [];
  let entry: Listing = { address: "" };
  let content = "";
  const handler = {
    onopentag: (): void => {
      content = "";
    },
    ontext: (text: string): void => {
      content += text;
    },
    onclosetag: (name: string): void => {
      if (name === "lastmod") entry.changed = content.trim();
      else if (name === "loc") listings.push(Object.assign(entry, { address: content.trim(), isSitemap }));
      else if (name === "url" || name === "sitemap") entry = { address: "" };
    },
  };
  await parseMarkup(new TextDecoder().decode(bytes), handler, true);
  return listings;
}

function unpack(archive: Uint8Array): Promise<Buffer> {
  return promisify(gunzip)(archive, { maxOutputLength: maxDocumentBytes }).catch(() => {
    throw new Error("it is a damaged archive, or unpacks to over 32 MB.");
  });
}
