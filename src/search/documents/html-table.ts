import type { Element } from "@mixmark-io/domino";
import type { Rule } from "turndown";
import { checkSize, filledIn, fillMerges, type Merge, markdownTable, oneLine, type Rows, widthOf } from "./table.js";

const is = (tag: RegExp, role: RegExp) => (element: Element) =>
  tag.test(element.localName) || role.test(element.getAttribute("role") ?? "");
const isTable = is(/^table$/, /^(?:table|grid)$/);
const isRow = is(/^tr$/, /^row$/);
const isCell = is(/^t[dh]$/, /^(?:(?:grid)?cell|(?:column|row)header)$/);

/** A cell's rule runs before its table's, so it leaves the cell's Markdown for that one to lay out. */
export function tableRules(): Rule[] {
  const contents = new Map<Element, string>();
  const cell: Rule = {
    filter: (element) => isCell(element) || element.localName === "caption",
    replacement(content, element): string {
      contents.set(element, content);
      return `\n\n${content}\n\n`;
    },
  };
  const table: Rule = {
    filter: isTable,
    replacement(content, element): string {
      const rows = inside(element, isRow).map((row) => inside(row, isCell));
      const textOf = (one: Element): string => oneLine((contents.get(one) ?? "").replace(/\*\*|^#+ /gm, ""));
      if (isLayout(element, rows)) return `\n\n${content}\n\n`;
      const grid = gridOf(rows, textOf).filter(filledIn);
      const head = grid.findIndex((row, i) => filledIn(row) > 1 || (i === 0 && !row[0]));
      if (head < 0 || grid.length < 2) return `\n\n${content}\n\n`;
      const captions = Array.from(element.children).filter(({ localName }) => localName === "caption");
      const titles = [...captions.map(textOf), ...grid.slice(0, head).map((row) => oneLine(row.join(" ")))];
      return `\n\n${[...titles, markdownTable(grid.slice(head))].join("\n\n")}\n\n`;
    },
  };
  return [cell, table];
}

/** The nearest elements of a kind, at any depth. */
function inside(parent: Element, wanted: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) {
    if (child.nodeType !== 1) continue;
    for (const one of wanted(child) ? [child] : inside(child, wanted)) found.push(one);
  }
  return found;
}

/** A table that only places the parts of a page. */
function isLayout(table: Element, rows: Element[][]): boolean {
  if (table.getAttribute("role") === "presentation") return true;
  if (rows[0]?.some(({ localName }) => localName === "th")) return false;
  const holdsSection = (cell: Element): boolean =>
    (cell.querySelector("h1, h2, h3")?.textContent ?? cell.textContent).trim() !== cell.textContent.trim();
  return rows.flat().some((cell) => cell.querySelector("table") || holdsSection(cell));
}

function gridOf(rows: Element[][], textOf: (cell: Element) => string): Rows {
  const grid: Rows = rows.map(() => []);
  const merges: Merge[] = [];
  let covered = 0;
  for (const [row, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      const span = (name: string): number => Number.parseInt(cell.getAttribute(name) ?? "1", 10);
      while (grid[row]?.[column] !== undefined) column++;
      const width = Math.min(Math.max(span("colspan") || 1, 1), 1000);
      // 0 is "to the last row".
      const height = span("rowspan") === 0 ? rows.length : Math.max(span("rowspan") || 1, 1);
      for (const line of grid.slice(row, row + height)) {
        covered += width;
        checkSize(rows.length, covered);
        for (let at = column; at < column + width; at++) line[at] = "";
      }
      (grid[row] as string[])[column] = textOf(cell);
      if (width > 1 || height > 1) merges.push({ row, column, height, width });
    }
  }
  // `colspan="100"` is a common way to say "all".
  const columns = widthOf(grid.map((line) => line.slice(0, line.findLastIndex(Boolean) + 1)));
  const trimmed = grid.map((line) => line.slice(0, columns));
  fillMerges(trimmed, merges);
  return trimmed;
}
