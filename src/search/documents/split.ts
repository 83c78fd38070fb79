import type { KnowledgeDocument } from "./document.js";
import { entriesOf } from "./questions.js";
import { sectionsOf } from "./sections.js";
import { namedCells, type Rows, rowLine, rowsOf } from "./table.js";

export interface DocumentPassage {
  title: string;
  /** The headings above the passage, outermost first, joined by " › ". An answer's last heading is its question. */
  heading?: string;
  url?: string;
  text: string;
}

/** Room for one full answer, and little more than a small embedding model reads. */
const maxLength = 800;

export const sentenceBreak: RegExp = /(?<=[.!?।])\s+(?!\p{Ll})|(?<=[。！？])/u;

/** From the seam that loses least to the one that loses most, each with what rejoins its pieces. */
const seams: [RegExp, string][] = [
  [/\n(?=[ \t]*(?:[-*+|]|\d{1,3}[.)]) )/, "\n"],
  [sentenceBreak, " "],
  [/\n/, "\n"],
  [/ /, " "],
];

export function splitDocument({ title, text, url }: KnowledgeDocument): DocumentPassage[] {
  const passages: DocumentPassage[] = [];
  for (const section of sectionsOf(text)) {
    for (const { headings, blocks } of entriesOf(section.blocks, section.headings.at(-1))) {
      const heading = [...section.headings, ...headings].filter((one) => one && one !== title).join(" › ");
      for (const piece of pack(blocks.flatMap(cutBlock), "\n\n")) {
        passages.push({ title, ...(heading && { heading }), ...(url && { url }), text: piece });
      }
    }
  }
  return passages;
}

/** The first two lines of a Markdown table, or "" for any other block. */
export function tableHead(block: string): string {
  return /^\|.{0,300}\n\|[-:| ]{1,300}\n/.exec(block)?.[0] ?? "";
}

function cutBlock(block: string): string[] {
  if (block.length <= maxLength) return [block];
  const rows = rowsOf(block);
  return rows && rows.length > 1 ? cutTable(rows) : cut(block, 0);
}

/** Every piece gets the head, without which its rows say nothing. A row too wide for that names each of its cells. */
function cutTable([names = [], ...rows]: Rows): string[] {
  const head = `${rowLine(names)}\n${rowLine(names.map(() => "---"))}\n`;
  const lines = rows.map(rowLine);
  if (tableHead(head) && lines.every((line) => line.length <= maxLength))
    return pack(lines, "\n").map((piece) => head + piece);
  return rows.flatMap((row) => {
    const cells = namedCells(names, row);
    const [first, ...others] = pack(
      cells.flatMap((cell) => cut(cell, 1)),
      "\n",
    );
    // The first cell says what the row is about.
    return first ? [first, ...others.map((piece) => `${cells[0]?.slice(0, 100)}\n${piece}`)] : [];
  });
}

function cut(text: string, depth: number): string[] {
  if (text.length <= maxLength) return [text];
  const seam = seams[depth];
  if (!seam) return text.match(new RegExp(`.{1,${maxLength}}`, "gsu")) ?? [];
  const pieces = text.split(seam[0]).flatMap((piece) => cut(piece, depth + 1));
  return pack(pieces, seam[1]);
}

function pack(pieces: string[], glue: string): string[] {
  const packed: string[] = [];
  for (const piece of pieces) {
    const last = packed.at(-1);
    if (last !== undefined && last.length + glue.length + piece.length <= maxLength) {
      packed[packed.length - 1] = last + glue + piece;
    } else if (piece.trim()) packed.push(piece);
  }
  return packed;
}
