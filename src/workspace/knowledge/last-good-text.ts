import type { Store } from "../../store/store.js";
import { readBundle } from "../bundles.js";
import type { Reading, StoredPassage } from "./reader.js";
import type { SourceRow } from "./stored-source.js";

/** What an earlier reading stored of one page. */
interface Page {
  url: string;
  /** Missing where 0.1.0 stored the page. */
  via?: string[];
  passages: StoredPassage[];
}

/**
 * Adds to a new reading of an address the stored text of each page that has not changed, and of each that could not be
 * read. The latter are counted in the problem that caused it. A page is dropped when it answers 404 or 410, or when
 * nothing leads to it any more. `isEmpty` says that no page with any text could be read.
 */
export async function withLastGoodText(
  store: Store,
  source: SourceRow,
  reading: Reading,
): Promise<Reading & { isEmpty: boolean }> {
  const { passages: stored, kind, name } = source;
  const pages = stored && kind === "url" ? await pagesIn(store, stored, name) : new Map<string, Page>();
  const merged = { ...reading, pieces: [...reading.pieces], problems: structuredClone(reading.problems) };
  const add = (passages: StoredPassage[]): void => {
    merged.pieces.push(JSON.stringify(passages));
    merged.documents++;
    merged.passages += passages.length;
    for (const { text } of passages) merged.characters += text.length;
  };
  for (const [url, via] of reading.unchanged) {
    const [first, ...rest] = pages.get(url)?.passages ?? [];
    if (first && !reading.read.has(url)) add([{ ...first, via }, ...rest]);
  }
  const isEmpty = merged.passages === 0;
  const unexplained = [...reading.failed].flatMap(([address, { isGone }]) =>
    pages.has(address) || (isGone && address !== source.url) ? [] : address,
  );

  for (const { url, via = pages.size === 1 ? [source.name] : undefined, passages } of pages.values()) {
    const isGone = [url, via?.at(-1) ?? url].some((address) => reading.failed.get(address)?.isGone);
    if (isGone || (!isEmpty && (reading.read.has(url) || reading.unchanged.has(url)))) continue;
    // Without `via`, any failed address may be the page's sitemap, or a redirect to it.
    const cause = [url, ...(via ?? unexplained)].find((address) => reading.failed.has(address));
    if (!cause && !isEmpty) continue;
    add(passages);
    const problem = merged.problems.find(({ document }) => document === cause);
    if (problem) problem.kept = (problem.kept ?? 0) + 1;
  }
  return { ...merged, isEmpty };
}

async function pagesIn(store: Store, bundle: string, fallbackUrl: string): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>();
  for await (const piece of readBundle(store, bundle)) {
    for (const passage of JSON.parse(piece) as StoredPassage[]) {
      const { url = fallbackUrl, via } = passage;
      const page = pages.get(url) ?? { url, via, passages: [] };
      page.passages.push(passage);
      pages.set(url, page);
    }
  }
  return pages;
}
