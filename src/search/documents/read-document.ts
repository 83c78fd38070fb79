import { isUtf8 } from "node:buffer";
import { win32 } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Content, DocumentError, maxDocumentBytes, type ReadDocument } from "./document.js";
import { readMarkdown } from "./front-matter.js";
import { type PackedFormat, readInThread } from "./in-thread.js";
import { sectionsOf } from "./sections.js";
import { oneLine } from "./table.js";

export interface DocumentFile {
  name: string;
  bytes: Uint8Array;
  /** As a server declared it. It overrules the name's extension. */
  contentType?: string;
  /** Where it was fetched from. A page's relative links start there. */
  url?: string;
}

type Format = PackedFormat | "html" | "csv" | "text";

const formats: { format: Format; extension: RegExp; type: RegExp }[] = [
  { format: "pdf", extension: /^\.pdf$/i, type: /^application\/pdf/i },
  { format: "word", extension: /^\.doc[xm]?$/i, type: /wordprocessingml|^application\/(?:msword|vnd\.ms-word)/i },
  { format: "excel", extension: /^\.xls[xm]?$/i, type: /spreadsheetml|^application\/vnd\.ms-excel/i },
  { format: "html", extension: /^\.x?html?$/i, type: /^(?:text\/html|application\/xhtml)/i },
  { format: "csv", extension: /^\.[ct]sv$/i, type: /^(?:text|application)\/(?:csv|(?:tab|comma)-separated-values)/i },
  {
    format: "text",
    extension: /^(?:\.(?:md|mdx|markdown|txt|text|rst))?$/i,
    type: /^text\/(?:plain|(?:x-)?markdown)/i,
  },
];

/** Throws a `DocumentError` for a file that cannot be indexed. */
export async function readDocument(file: DocumentFile): Promise<ReadDocument> {
  try {
    const content = await contentOf(file);
    const text = content.text.trim();
    if (!/[\p{L}\p{N}]/u.test(text)) throw new Error(content.leftOut ?? "it has no text");
    const titles = [content.title, topHeading(text), content.fallbackTitle];
    const title = titles.find((one) => one?.trim()) ?? win32.parse(file.name).name.replace(/[-_]+/g, " ");
    const { url, leftOut } = content;
    return { title: oneLine(title).slice(0, 200), text, ...(url && { url }), ...(leftOut && { leftOut }) };
  } catch (cause) {
    throw new DocumentError(file.name, `${(cause as Error).message}.`, { cause });
  }
}

async function contentOf(file: DocumentFile): Promise<Content> {
  if (file.bytes.length > maxDocumentBytes) throw new Error("it is over the limit of 32 MB");
  const format = formatOf(file);
  if (!format) throw new Error("it is not text, Markdown, HTML, PDF, Word, Excel or CSV");
  if (format === "pdf" || format === "word" || format === "excel") return readInThread(format, file.bytes);
  const text = await textOf(file, format);
  if (format === "html") return (await import("./html.js")).readHtml(text, file.url);
  return format === "csv" ? (await import("./csv.js")).readCsv(text) : readMarkdown(text);
}

function formatOf({ name, contentType = "" }: DocumentFile): Format | undefined {
  const byName = formats.find(({ extension }) => extension.test(win32.extname(name)))?.format;
  // Servers send a CSV file as plain text or as Excel.
  const isVague = byName === "csv" && /^text\/plain|ms-excel/i.test(contentType);
  if (isVague || /^(?:$|\w+\/octet-stream|application\/zip)/i.test(contentType)) return byName;
  return formats.find(({ type }) => type.test(contentType))?.format;
}

async function textOf({ bytes, contentType = "" }: DocumentFile, format: Format): Promise<string> {
  const { decodeBuffer } = await import("encoding-sniffer");
  const text = decodeBuffer(Buffer.from(bytes), {
    defaultEncoding: "utf-8",
    transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType)?.[1],
    // Outside HTML, a <meta charset> is only an example, so nothing past a byte order mark counts.
    maxBytes: format === "html" ? 1024 : 3,
  });
  if (text.includes("\0")) throw new Error("it is a binary file, not text");
  if (text.includes("\uFFFD") && !isUtf8(bytes)) throw new Error("it is not UTF-8 text. Save it as UTF-8");
  return stripVTControlCharacters(text).replace(/\r\n?/g, "\n");
}

/** Only a heading that opens the document and is the one of its rank names the whole of it. */
function topHeading(text: string): string | undefined {
  const tops = new Set([...sectionsOf(text.slice(0, 20_000))].map(({ headings }) => headings[0]).filter(Boolean));
  return tops.size === 1 && /^(?:# |={3})/m.test(text.slice(0, 1000)) ? [...tops][0] : undefined;
}
