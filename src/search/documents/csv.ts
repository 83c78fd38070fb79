import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Content } from "./document.js";
import { markdownOfSheet } from "./sheet.js";
import { checkSize, type Rows } from "./table.js";

/** Of two that fit equally, the first wins, since a comma is the likeliest to be part of a value. */
const separators = ["\t", ";", "|", ","];
/** Excel's way to name the separator, in the first line. */
const separatorLine = /^"?sep=(.)"?\n/i;
const lenient: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: "\n" };

export function readCsv(file: string): Content {
  const [line = "", named] = separatorLine.exec(file) ?? [];
  // A table that was copied from a chat may still have its fence.
  const text = file.slice(line.length).replace(/^```\w*$/gm, "");
  const separator = named ?? separatorOf(text);
  // The parser would hold a whole row, however many cells it has.
  for (let count = 0, at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1))
    checkSize(0, ++count);

  const rows: Rows = [];
  const keep = (row: string[]): undefined => {
    checkSize(rows.push(row.map((cell) => cell.trim())), 0);
    return undefined;
  };
  try {
    parse(text, { ...optionsFor(separator), max_record_size: 2 ** 20, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const fault = error.code === "CSV_MAX_RECORD_SIZE" ? "is over 1 MB" : "has a quote that is not closed";
    throw new Error(`its row ${rows.length + 1} ${fault}`);
  }
  return { text: markdownOfSheet(rows) };
}

/** A space may stand between a separator and a quote. */
function optionsFor(delimiter: string): Options {
  return { ...lenient, delimiter: [`${delimiter} `, delimiter] };
}

/** The one that splits the most rows, and splits them evenly. A list that none splits is one column. */
function separatorOf(text: string): string {
  const scores = separators.map((separator) => {
    const options = { ...optionsFor(separator), to: 200, skip_empty_lines: true, skip_records_with_error: true };
    const rows: Rows = parse(text.slice(0, 2 ** 17), options);
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    const even = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    // A wrong separator leaves the quotes in the cells.
    const misread = rows.filter((row) => row.some((cell) => cell.startsWith('"'))).length;
    return widths.length + even - misread / rows.length;
  });
  const best = Math.max(...scores.filter(Number.isFinite));
  return best > 0 ? (separators[scores.indexOf(best)] as string) : "\t";
}
