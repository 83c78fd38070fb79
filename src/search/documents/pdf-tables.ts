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

export function rowsOfPage(lines: Line[]): Row[] {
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

/** Undefined when the boxes do not line up in columns. */
export function markdownOfTable(rows: Row[], textOf: (box: Box) => string): string | undefined {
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
