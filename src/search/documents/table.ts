// Tables as Markdown, which is how every reader hands them on.
import { maxDocumentBytes } from "./document.js";

/** The rows of a table, each a list of its cells. */
export type Rows = string[][];

/** A cell that spans several rows or columns. Its text is in the top left one. */
export interface Merge {
  row: number;
  column: number;
  height: number;
  width: number;
}

const maxRows = 100_000;
const maxCells = 2_000_000;

const headRule = /^\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$/;
const cellBreak = /(?<!\\)\|/;

/** Readers call it as rows come in, so that a huge table is refused before it is in memory. */
export function checkSize(rows: number, cells: number): void {
  if (rows > maxRows) throw new Error("it has over 100,000 rows. Split it, or look the rows up with a tool");
  if (cells > maxCells) throw new Error("it has over 2 million cells. Split it, or look the rows up with a tool");
}

export const filledIn = (row: string[]): number => row.reduce((sum, cell) => (cell ? sum + 1 : sum), 0);
export const widthOf = (rows: Rows): number => rows.reduce((most, row) => Math.max(most, row.length), 0);
export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** A number with at most a short unit or currency, such as "4.50" or "24 EUR". */
export const isNumber = (cell = ""): boolean =>
  /^[^\d\s]{0,3} ?\d[\d.,'’:/ -]{0,30}[^\d\s]{0,4}$/.test(cell.replaceAll("~~", ""));

/** Repeats each merged cell in the cells that it covers, so that every row reads alone. */
export function fillMerges(rows: Rows, merges: Merge[]): void {
  const filled = rows.map(filledIn);
  const head = filled.findIndex((count) => count > 1);
  const columns = widthOf(rows);
  let cells = 0;
  let hasGroups = false;
  for (const { row, column, height, width } of merges) {
    const text = rows[row]?.[column];
    // Alone in its row, it is a title.
    if (!text || (filled[row] === 1 && width > 1 && column === 0)) continue;
    const end = Math.min(column + width, columns);
    for (const covered of rows.slice(row, row + height)) {
      cells += end - column;
      checkSize(0, cells);
      for (let at = column; at < end; at++) covered[at] = text;
    }
    const below = rows[row + height]?.slice(column, end) ?? [];
    const namesParts = width > 1 && filledIn(below) === width && !below.some(isNumber);
    hasGroups ||= namesParts && height === 1 && (row === head || (row === head - 1 && column > 0));
    if (hasGroups && row < head) filled[row] = 2;
  }
  if (!hasGroups) return;
  const at = filled.findIndex((count) => count > 1);
  rows.splice(at, 2, [], joinedHead(rows[at] ?? [], rows[at + 1] ?? []));
}

/** "Express" above "Price" and "Days" becomes "Express Price" and "Express Days". */
export function joinedHead(upper: string[], lower: string[]): string[] {
  const names = (column: number): string => [...new Set([upper[column], lower[column]])].join(" ");
  return Array.from({ length: widthOf([upper, lower]) }, (_, column) => oneLine(names(column)));
}

/** The first row is the head. Empty columns are left out, and an empty cell keeps its place. */
export function markdownTable(rows: Rows): string {
  const used = new Set<number>();
  let length = 0;
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (cell) used.add(column);
      // A row's passage may spell out the name of each cell.
      if (cell) length += cell.length + (rows[0]?.[column]?.length ?? 0);
    });
  }
  checkSize(rows.length, rows.length * used.size);
  if (length > 2 * maxDocumentBytes) throw new Error("its table is over the limit of 64 MB of text");
  const columns = [...used].sort((a, b) => a - b);
  const [head = "", ...body] = rows.map((row) => rowLine(columns.map((column) => row[column] ?? "")));
  return [head, rowLine(columns.map(() => "---")), ...body].join("\n");
}

export function rowLine(cells: string[]): string {
  return `| ${cells.map((cell) => oneLine(cell).replaceAll("|", "\\|")).join(" | ")} |`;
}

export function isHeadRule(line: string): boolean {
  return headRule.test(line.trim());
}

/** The rows of a Markdown table, its head first. Undefined for any other block. */
export function rowsOf(block: string): Rows | undefined {
  const [head = "", rule = ""] = block.split("\n", 2);
  if (!head.includes("|") || !isHeadRule(rule)) return undefined;
  return block.split("\n").flatMap((line, number) => (number === 1 ? [] : [cellsOf(line)]));
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(cellBreak).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** A row as lines of "Column: value", without its empty cells. */
export function namedCells(head: string[], row: string[]): string[] {
  return row.flatMap((cell, column) => (cell ? [head[column] ? `${head[column]}: ${cell}` : cell] : []));
}
