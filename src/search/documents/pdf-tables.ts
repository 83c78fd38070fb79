// Finds a PDF's tables: rows of text that stands side by side, in columns that line up.
import { isRightToLeft, type Line } from "./pdf-lines.js";
import { markdownTable, type Rows } from "./table.js";

/** The lines of a paragraph or of a cell, and the box around them. */
export interface Box {
  lines: Line[];
  left: number;
  right: number;
  top: number;
  bottom: number;
  size: number;
}

/** Boxes side by side. A paragraph is a row of one. */
export type Row = Box[];

type Span = Pick<Box, "left" | "right">;

const overlap = (a: Span, b: Span): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const spanOf = (spans: Span[]): Span =>
  spans.reduce((a, b) => ({ left: Math.min(a.left, b.left), right: Math.max(a.right, b.right) }));

function boxOf(lines: Line[]): Box {
  const [first, last] = [lines[0], lines.at(-1)] as [Line, Line];
  const { left, right } = spanOf(lines);
  return { lines, left, right, top: first.y + first.size * 0.7, bottom: last.y, size: first.size };
}

/** Some programs draw a table column by column. Unlike columns of prose, these have short cells, and numbers. */
function inRowOrder(drawn: Line[]): Line[] {
  const lines = [...drawn];
  const isLevel = (a: Line, b: Line): boolean => Math.abs(a.y - b.y) < 1;
  const isCell = ({ text, cell }: Line): boolean => !cell && text.length < 30 && !/\p{L}[.,;?!]$/u.test(text);
  for (let at = 3; at < lines.length; at++) {
    const [above, top] = [lines[at - 1], lines[at]] as [Line, Line];
    if (top.y <= above.y || top.left <= above.right) continue;
    const before = lines.slice(Math.max(0, at - 100), at);
    const first = before.slice(before.findLastIndex((line) => isLevel(line, top)));
    if (first.length < 3 || !first.every((line) => isCell(line) && line.right < top.left)) continue;
    const fits = (line: Line): boolean =>
      isCell(line) && line.left > above.right && first.some((other) => isLevel(line, other));
    let end = at;
    while (end < lines.length && fits(lines[end] as Line)) end++;
    const rest = lines.slice(at, end);
    // The whole second column fits, or it is prose that happens to start with short lines.
    const next = lines[end];
    const goesOn = next && next.left > above.right && next.y >= above.y;
    if (goesOn || rest.length < 3 || !rest.some(({ text }) => /\d/.test(text))) continue;
    const table = [...first, ...rest].sort((a, b) => (isLevel(a, b) ? a.left - b.left : b.y - a.y));
    lines.splice(at - first.length, table.length, ...table);
    at = end;
  }
  return lines;
}

export function rowsOfPage(drawn: Line[]): Row[] {
  const lines = inRowOrder(drawn);
  const stacks: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const [above, next] = [lines[i - 1], lines[i + 1]];
    const drop = (above?.y ?? 0) - line.y;
    const isUnder = above?.size === line.size && drop > 0 && drop < line.size * 1.6 && overlap(above, line) > 0;
    const staysInCell = line.cell ? line.cell === above?.cell : !above?.cell && isUnder && !opensRow(above, line, next);
    if (staysInCell) stacks.at(-1)?.push(line);
    else stacks.push([line]);
  }

  const rows: Row[] = [];
  for (const box of stacks.map(boxOf)) {
    const row = rows.at(-1) ?? [];
    const isBeside = row.some(({ top, bottom }) => box.bottom < top && box.top > bottom);
    if (isBeside && row.length < 100 && row.every((other) => overlap(other, box) < 1)) row.push(box);
    else rows.push([box]);
  }
  return rows;
}

/** A table may follow a paragraph as closely as one more line would. Its first cell is level with its second. */
function opensRow(above: Line, line: Line, next?: Line): boolean {
  if (!next || Math.abs(next.y - line.y) > 1) return false;
  const isAligned =
    Math.abs(above.left - line.left) < 1 || Math.abs(above.left + above.right - line.left - line.right) < 2;
  return overlap(above, next) > 0 || !isAligned || /[.:]$/.test(above.text);
}

/** Whether `below` is near enough to be the next row of a table. On a new page, it is. */
export function isNextRow(above: Row, below: Row): boolean {
  const gap = Math.min(...above.map(({ bottom }) => bottom)) - Math.max(...below.map(({ top }) => top));
  return gap < 3 * (below[0]?.size ?? 0);
}

/** The rows from `start` on that could be one table. A row of one short cell counts when a fuller one follows. */
export function tableAt(rows: Row[], start: number, bodySize: number): Row[] {
  let end = start;
  let narrowest = Number.POSITIVE_INFINITY;
  for (let at = start; at < rows.length && at - end < 3; at++) {
    const row = rows[at] as Row;
    if (at > start && !isNextRow(rows[at - 1] as Row, row)) break;
    const { left, right, size, lines } = row[0] as Box;
    if (row.length > 1) {
      end = at + 1;
      narrowest = Math.min(narrowest, Math.abs((row[1] as Box).left - left));
    } else if (at === start || size > bodySize || right - left > narrowest || /[.:]$/.test(lines.at(-1)?.text ?? ""))
      break;
  }
  return rows.slice(start, end);
}

/** A merged cell is drawn first, and halfway down the rows that it covers. It is repeated in each of them. */
function withMergesRepeated(drawn: Row[]): Row[] {
  const rows = [...drawn];
  return rows.flatMap((row, at) => {
    const [box, next] = [row[0], rows[at + 1]?.[0]];
    if (row.length > 1 || !box || !next || next.top <= box.top) return [row];
    const below = rows.slice(at + 1, at + 50);
    const last = below.findIndex(
      ([first]) => Math.abs(next.top + (first?.bottom ?? 0) - box.top - box.bottom) < box.size,
    );
    const covered = below.slice(0, last + 1);
    if (last < 1 || covered.flat().some((other) => overlap(other, box) > 0)) return [row];
    for (const [i, other] of covered.entries()) rows[at + 1 + i] = [box, ...other];
    return [];
  });
}

/** Undefined when the boxes do not line up in columns. */
export function markdownOfTable(drawn: Row[], textOf: (box: Box) => string): string | undefined {
  const rows = withMergesRepeated(drawn);
  const most = rows.reduce((count, row) => Math.max(count, row.length), 0);
  const fullest = rows.filter((row) => row.length === most).map((row) => row.toSorted((a, b) => a.left - b.left));
  const columns = Array.from({ length: most }, (_, i) => spanOf(fullest.map((row) => row[i] as Box)));
  if (rows.length < 2 || columns.some((column, i) => i > 0 && overlap(column, columns[i - 1] as Span) > 0))
    return undefined;
  // Even the fullest row may have an empty cell.
  for (const box of rows.flat()) if (columns.every((column) => overlap(column, box) <= 0)) columns.push(box);
  columns.sort((a, b) => a.left - b.left);

  const grid: Rows = rows.map((row) => {
    const cells = columns.map(() => "");
    for (const box of row) {
      const overlaps = columns.map((column) => overlap(column, box));
      const at = overlaps.indexOf(Math.max(...overlaps));
      cells[at] = `${cells[at]} ${textOf(box)}`.trim();
    }
    return cells;
  });
  const [head = [], ...body] = grid;
  // A name that is set to the left does not reach its numbers, which are set to the right.
  for (let at = 1; at < head.length; at++) {
    if (head[at] || !head[at - 1] || body.some((row) => row[at - 1])) continue;
    [head[at - 1], head[at]] = ["", head[at - 1] as string];
  }
  // Each new page repeats the head.
  const kept = [head, ...body.filter((row) => row.filter(Boolean).join() !== head.filter(Boolean).join())];
  return markdownTable(isRightToLeft(head.join("")) ? kept.map((row) => row.toReversed()) : kept);
}
