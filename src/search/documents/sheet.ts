import { filledIn, isNumber, joinedHead, markdownTable, oneLine, type Rows } from "./table.js";

/** How far below a row its table's width is looked for. */
const lookAhead = 20;

/**
 * A sheet's cells as Markdown. A sheet marks no header and may hold several tables, each under a title and notes, so
 * these are told apart by their shape.
 */
export function markdownOfSheet(rows: Rows): string {
  const filled = rows.map(filledIn);
  if (filled.every((count) => count < 2)) return rows.map((row) => row.find(Boolean) ?? "").join("\n");

  const blocks: string[] = [];
  let table: Rows = [];
  /** The rows of one cell since the last fuller one. */
  let lone: Rows = [];
  let isAfterGap = false;

  for (const [at, row] of rows.entries()) {
    const count = filled[at] ?? 0;
    const [head] = table;
    if (count === 0) isAfterGap = true;
    else if (count === 1 || (!head && isNote(row, filled.slice(at + 1, at + lookAhead)))) lone.push(row);
    else {
      if (!head || ((isAfterGap || lone.length > 0) && isNewHead(row, table, rows[at + 1]))) {
        if (head) blocks.push(markdownTable(table));
        blocks.push(proseOf(lone).replace(/^.{1,100}$/m, (title, from) => (from === 0 ? `### ${title}` : title)));
        table = [row];
      } else if (table.length === 1 && isSecondHead(row, head, rows[at + 1])) {
        table = [joinedHead(withGroupsRepeated(head, row), row)];
      } else {
        if (row.findLastIndex(Boolean) >= head.length) throw tooManyCells(at + 1, row, head);
        for (const one of lone) table.push(one);
        // A printed report repeats its header on each page.
        if (!isSame(row, head)) table.push(row);
      }
      lone = [];
      isAfterGap = false;
    }
  }
  return [...blocks, markdownTable(table), proseOf(lone)].filter(Boolean).join("\n\n");
}

const proseOf = (rows: Rows): string => rows.map((row) => oneLine(row.join(" ")).replace(/^#+ /, "")).join("\n\n");
const isSame = (row: string[], head: string[] = []): boolean => row.every((cell, i) => cell === (head[i] ?? ""));

/** Such as "Exported:, 4 January", above a wider table. A header may lack a name or two. */
function isNote(row: string[], below: number[]): boolean {
  const count = filledIn(row);
  const widest = Math.max(...below);
  const looksLikeOne = row.some((cell) => cell.endsWith(":") || /\d{4}/.test(cell)) && row[0] !== "";
  return count < widest && (count * 2 < widest || below[0] === 0 || (looksLikeOne && count === 2));
}

/** Only words, where the table so far has numbers, and with numbers in the next row. */
function isNewHead(row: string[], table: Rows, next: string[] = []): boolean {
  if (table.length < 2 || row.some(isNumber) || !next.some(isNumber) || isSame(row, table[0])) return false;
  const last = table.slice(Math.max(1, table.length - lookAhead));
  const isNumbers = (column: number): boolean => last.every((above) => isNumber(above[column]));
  return (
    row.some((cell, column) => cell && isNumbers(column)) && !row.some((cell, column) => isLike(cell, last, column))
  );
}

/** The names under a row of groups, or the units under the names: words, between a head with gaps and numbers. */
function isSecondHead(row: string[], head: string[], next: string[] = []): boolean {
  const hasGaps = row[0] === "" || row.some((cell, column) => column > 0 && cell && head[column] === "");
  return hasGaps && !row.some(isNumber) && row.some((cell, column) => cell && isNumber(next[column]));
}

/** A CSV file has a merged cell's text in its first column only. */
function withGroupsRepeated(head: string[], below: string[]): string[] {
  return head.map((_, column) =>
    below[column] ? (head.slice(0, column + 1).findLast(Boolean) ?? "") : (head[column] ?? ""),
  );
}

/** A value that its column already has, such as "EUR" or "yes", is no name. */
function isLike(cell: string, rows: Rows, column: number): boolean {
  return cell !== "" && rows.some((row) => row[column] === cell);
}

function tooManyCells(number: number, row: string[], head: string[]): Error {
  return new Error(
    `its row ${number} has ${row.length} cells, and the header has ${head.length}. Put quotes around a value that has the separator in it`,
  );
}
