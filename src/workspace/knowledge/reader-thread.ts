// The thread that turns one source into passages. It waits for an answer to each question, so it never floods the server.
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Download, DownloadOptions } from "../../egress/download.js";
import { version } from "../../package.js";
import { DocumentError, lossesOf, readDocument, readUrl } from "../../search/documents/index.js";
import type { ReadUrlOptions, UrlContents } from "../../search/documents/read-url.js";
import { splitDocument } from "../../search/documents/split.js";
import type { Answer, Question, ReaderInput, StoredPassage } from "./reader.js";

const PIECE_PASSAGES = 250;

const waiting = new Map<number, (answer: Answer) => void>();
let asked = 0;
parentPort?.on("message", (answer: Answer) => {
  waiting.get(answer.id)?.(answer);
  waiting.delete(answer.id);
});

function ask(question: Question): Promise<Answer> {
  const id = asked++;
  parentPort?.postMessage({ id, ...question });
  return new Promise((resolve) => waiting.set(id, resolve));
}

async function download(url: string | URL, { unless }: DownloadOptions): Promise<Download> {
  const answer = await ask({ type: "download", url: String(url), unless });
  if (!answer.download) throw Object.assign(new Error(), answer.error);
  return answer.download;
}

/** Another release may read the same page better, so its visits do not count. */
function unpack(packed: Uint8Array): UrlContents["visits"] {
  const stored = JSON.parse(gunzipSync(packed).toString());
  return new Map(stored.version === version ? stored.visits : []);
}

async function read({
  kind,
  name,
  url,
  bytes,
  crawl,
  lastVisits,
  now,
  isScheduled,
}: ReaderInput): Promise<Pick<UrlContents, "documents" | "problems"> & Partial<UrlContents>> {
  if (!bytes) {
    const startedAt = performance.now();
    const options: ReadUrlOptions = {
      crawl,
      last: lastVisits && unpack(lastVisits),
      trustsSitemap: isScheduled,
      now: () => now + Math.round(performance.now() - startedAt),
      onProgress: (done, total) => ask({ type: "progress", done, total }),
    };
    return readUrl(url ?? name, { download }, options);
  }
  try {
    const document = await readDocument({ name, bytes, contentType: kind === "text" ? "text/markdown" : undefined });
    return {
      documents: [kind === "text" ? { ...document, title: name, url: url ?? document.url } : document],
      problems: lossesOf(document, name),
    };
  } catch (error) {
    if (error instanceof DocumentError) return { documents: [], problems: [error] };
    throw error;
  }
}

const { documents, problems, trails, visits, unchanged = [], failed = new Map() } = await read(workerData);
/** Such as menus. */
let empty = 0;
const passages = documents.flatMap((document): StoredPassage[] => {
  const [first, ...rest] = splitDocument(document);
  if (!first) empty++;
  return first ? [{ ...first, via: trails?.get(document.url ?? "") }, ...rest] : [];
});
for (let from = 0; from < passages.length; from += PIECE_PASSAGES)
  await ask({ type: "piece", piece: JSON.stringify(passages.slice(from, from + PIECE_PASSAGES)) });
void ask({
  type: "end",
  tally: {
    failed,
    read: new Set(documents.map(({ url }) => url)),
    unchanged: new Map([...unchanged].map((url) => [url, trails?.get(url)])),
    visits: visits && gzipSync(JSON.stringify({ version, visits: [...visits] })),
    documents: documents.length - empty,
    passages: passages.length,
    characters: passages.reduce((sum, { text }) => sum + text.length, 0),
    problems: problems.map(({ source, reason, isPartial }) => ({
      document: source,
      reason,
      ...(isPartial && { partial: true }),
    })),
  },
});
