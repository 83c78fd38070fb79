import type { Line } from "./pdf-lines.js";
import { type Box, isNextRow, markdownOfTable, type Row, rowsOfPage, tableAt } from "./pdf-tables.js";

const bullet = /^[•◦▪●■–-]\s+/;
/** Such as "2." or "Q:". */
const opensItem = /^(?:\d{1,3}[.)] |\p{Lu}\p{L}{0,11} ?\d{0,3}: )/u;
/** These scripts have no spaces between words. */
const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー、。，]/u;

/** A PDF has no structure, only type on pages: larger type makes a heading, a wider gap a paragraph, and columns a table. */
export function markdownOfPages(pages: Line[][]): string {
  const rows = withoutRunningRows(pages.map(rowsOfPage), largestBodySize(pages.flat()));
  const largestBody = largestBodySize(rows.flat().flatMap(({ lines }) => lines));
  const sizes = new Set(rows.flatMap((row) => (row.length === 1 ? row.map(({ size }) => size) : [])));
  const headingSizes = [...sizes].filter((size) => size > largestBody).sort((a, b) => b - a);

  const blocks: string[] = [];
  for (let at = 0; at < rows.length; ) {
    const candidates = tableAt(rows, at, largestBody);
    const taken = candidates.length > 0 ? candidates : rows.slice(at, at + 1);
    at += taken.length;
    const table = markdownOfTable(candidates, textOf);
    if (table) blocks.push(table);
    for (const row of table ? [] : taken) {
      const isOneLine = row.every(({ lines }) => lines.length === 1);
      const text = row.map(textOf).join(isOneLine ? " " : "\n\n");
      const level = Math.min(6, headingSizes.indexOf(row[0]?.size ?? 0) + 1);
      blocks.push(level && text.length < 120 ? `${"#".repeat(level)} ${text.replace(/\n+/g, " ")}` : text);
    }
  }
  return blocks.join("\n\n");
}

/** Joins the lines that were only wrapped. An item of a list keeps its own line, and so do a question and its answer. */
function textOf({ lines, left, right }: Box): string {
  let all = "";
  for (const [i, { text }] of lines.entries()) {
    const above = lines[i - 1];
    if (!above) all = text.replace(bullet, "- ");
    else if (bullet.test(text)) all += `\n${text.replace(bullet, "- ")}`;
    else if (/\p{Ll}-$/u.test(above.text) && /^\p{Ll}/u.test(text)) all = all.slice(0, -1) + text;
    else if (endsThere(above, text, right - left)) all += `\n${text}`;
    else all += unspaced.test(above.text.slice(-1)) && unspaced.test(text.slice(0, 1)) ? text : ` ${text}`;
  }
  return all;
}

/** Whether the writer broke the line, and not the margin. */
function endsThere({ text, left, right, size }: Line, next: string, width: number): boolean {
  const isShort = right - left < Math.max(width * 0.7, size * 12);
  if (/[.!。]$/.test(text)) return isShort || opensItem.test(next) || /[?？؟]$/.test(next);
  return /[?？؟]$/.test(text) || (isShort && /^[\p{Lu}\d]/u.test(next));
}

/** Drops page numbers, headers and footers: a first or last row that many pages have, whatever its page number. */
function withoutRunningRows(pages: Row[][], largestBody: number): Row[] {
  const shapeOf = (row: Row): string =>
    row.map((box) => textOf(box).replace(/^\d+|\b\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?$/g, "#")).join(" ");
  const isTabular = (above: Row = [], below: Row = []): boolean =>
    above.length > 1 && below.length > 1 && isNextRow(above, below) && (below[0]?.top ?? 0) < (above[0]?.top ?? 0);
  const edgesOf = (rows: Row[]): Row[] =>
    rows.filter(
      (row, i) =>
        (i === 0 || i === rows.length - 1) &&
        row.every(({ size }) => size <= largestBody) &&
        !isTabular(row, rows[i + 1]) &&
        !isTabular(rows[i - 1], row),
    );
  const edges = pages.flatMap(edgesOf);
  const counts = new Map<string, number>();
  for (const shape of edges.map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const often = Math.max(3, pages.length / 3);
  const running = new Set(edges.filter((row) => (counts.get(shapeOf(row)) ?? 0) >= often));
  return pages.flat().filter((row) => !running.has(row));
}

/** A little over the size that most of the text has. */
function largestBodySize(lines: Line[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of lines) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  return 1.12 * ([...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0);
}
