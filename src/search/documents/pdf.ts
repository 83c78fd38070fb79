import { readFile } from "node:fs/promises";
import { getDocumentProxy } from "unpdf";
import { packageRoot } from "../../package.js";
import type { Content } from "./document.js";
import { drawingOf } from "./pdf-drawing.js";
import { markdownOfPages } from "./pdf-layout.js";
import { type Line, linesOf, type Piece } from "./pdf-lines.js";
import { cutPieces } from "./pdf-pieces.js";

/** What a font gives when the file does not say which letters it draws. A vowel sign can never open a word. */
const unreadable = /[^\P{Cc}\s]|\uFFFD|\p{Co}{3}|(?<![\p{L}\p{M}\u200C\u200D])\p{Mc}\p{L}/gu;

// pdf.js needs this for a page's drawing, and Node 20 lacks it. The thread that reads a PDF does nothing else.
(ArrayBuffer.prototype as { transferToFixedLength?: unknown }).transferToFixedLength ??= function (
  this: ArrayBuffer,
  length: number,
) {
  return this.slice(0, length);
};

/** Gives pdf.js Adobe's character maps, which Chinese, Japanese and Korean fonts name without including them. */
class CharacterMaps {
  fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const name = filename.replace(/[^\w.-]/g, "");
    return readFile(new URL(`dist/cmaps/${name}`, packageRoot)).then((file) => new Uint8Array(file));
  }
}

export async function readPdf(bytes: Uint8Array): Promise<Content> {
  const { pages, empty, garbled } = await readPages(bytes).catch((error: Error) => {
    if (error.name === "PasswordException") throw new Error("it is encrypted. Save a copy without the password");
    throw new Error(`it is damaged, or not a PDF (${error.message})`);
  });
  const text = markdownOfPages(pages);
  const fontFault = "has text whose font does not name its letters. Add the original document, or run it through OCR";
  if (!text && garbled.length > 0) throw new Error(`it ${fontFault}`);
  if (!text) throw new Error("it has no text, as happens with scanned pages. Run it through OCR first");
  const losses = [
    garbled.length > 0 && `${pageList(garbled)} ${fontFault}`,
    empty.length > 0 && `${pageList(empty)} has no text. If it is scanned, run it through OCR`,
  ];
  return { text, leftOut: losses.filter(Boolean).join("; ") || undefined };
}

function pageList(numbers: number[]): string {
  if (numbers.length === 1) return `page ${numbers[0]}`;
  return `each of pages ${numbers.slice(0, 10).join(", ")}${numbers.length > 10 ? ` and ${numbers.length - 10} more` : ""}`;
}

interface Tag {
  role?: string;
  id?: string;
  children?: Tag[];
}

/** A tagged PDF, as from Word or a browser, names its cells. That parts those that are too close to tell apart. */
function findCells(tag: Tag | null, cells: Map<string, object>, around?: Tag): void {
  const cell = tag?.role === "TD" || tag?.role === "TH" ? tag : around;
  if (tag?.id && cell) cells.set(tag.id, cell);
  for (const child of tag?.children ?? []) findCells(child, cells, cell);
}

async function readPages(bytes: Uint8Array): Promise<{ pages: Line[][]; empty: number[]; garbled: number[] }> {
  // No picture is small enough, so none is unpacked.
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, maxImageSize: 0, BinaryDataFactory: CharacterMaps });
  const found = { pages: [] as Line[][], empty: [] as number[], garbled: [] as number[] };
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const pieces: Piece[] = [];
    const cells = new Map<string, object>();
    findCells(await page.getStructTree().catch(() => null), cells);
    let depth = 0;
    let cell: object | undefined;
    for (const item of (await page.getTextContent({ includeMarkedContent: true })).items) {
      if ("id" in item && item.id) cell = cells.get(item.id);
      else if ("type" in item && item.type === "endMarkedContent" && --depth === 0) cell = undefined;
      if ("type" in item && item.type.startsWith("begin")) depth++;
      if (!("str" in item) || item.str === "") continue;
      const { str: text, width, transform } = item;
      // Measured along the text, which may be turned with its page, or run downwards.
      const [a, b, c, d, e, f] = transform;
      const angle = item.dir === "ttb" ? -Math.PI / 2 : Math.atan2(b, a);
      const [x, y] = [e * Math.cos(angle) + f * Math.sin(angle), f * Math.cos(angle) - e * Math.sin(angle)];
      pieces.push({
        text,
        left: x,
        right: x + (item.dir === "ttb" ? item.height : width),
        y,
        size: Math.hypot(c, d),
        cell,
      });
    }
    const drawing = await drawingOf(await page.getOperatorList({ annotationMode: 0 }));
    const lines = linesOf(cutPieces(pieces, drawing, await page.getAnnotations()));
    const faultsIn = ({ text }: Line): number => text.match(unreadable)?.length ?? 0;
    if (lines.some(faultsIn)) found.garbled.push(number);
    found.pages.push(lines.filter((line) => faultsIn(line) * 10 < line.text.length));
    if (lines.length === 0) found.empty.push(number);
    page.cleanup();
  }
  return found;
}
