/** The rows of a table, each a list of its cells. */
export type Rows = string[][];

const headRule = /^\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$/;
const cellBreak = /(?<!\\)\|/;

/** The rows of a Markdown table, its head first. Undefined for any other block. */
export function rowsOf(block: string): Rows | undefined {
  const [head = "", rule = ""] = block.split("\n", 2);
  if (!head.includes("|") || !headRule.test(rule.trim())) return undefined;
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
