import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { maxDocumentBytes } from "./document.js";

/** What a sitemap or an index of them lists; undefined for anything else. Their content types vary too much to go by. */
export async function readSitemap(download: Uint8Array): Promise<string[] | undefined> {
  const zipped = download[0] === 0x1f && download[1] === 0x8b;
  const bytes = zipped ? await unpack(download) : download;
  const root = /<(?![?!])([\w-]+)/.exec(new TextDecoder().decode(bytes.subarray(0, 4096)))?.[1];
  if (root !== "urlset" && root !== "sitemapindex") return undefined;

  const { parseMarkup } = await import("./markup.js");
  const addresses: string[] = [];
  let address = "";
  const handler = {
    onopentag: (): void => {
      address = "";
    },
    ontext: (text: string): void => {
      address += text;
    },
    onclosetag: (name: string): void => {
      if (name === "loc") addresses.push(address.trim());
    },
  };
  await parseMarkup(new TextDecoder().decode(bytes), handler, true);
  return addresses;
}

function unpack(archive: Uint8Array): Promise<Buffer> {
  return promisify(gunzip)(archive, { maxOutputLength: maxDocumentBytes }).catch(() => {
    throw new Error("it is a damaged archive, or unpacks to over 32 MB.");
  });
}
