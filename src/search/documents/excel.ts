// Reads an Excel workbook (ECMA-376) as its user sees it: formatted, with merged cells, and without what is hidden.
import { posix } from "node:path";
import { format, getFormatDateInfo, isDateFormat } from "numfmt";
import { type Archive, openArchive } from "./archive.js";
import type { Content } from "./document.js";
import { parseMarkup } from "./markup.js";
import { joinStruck, struck, superscript } from "./raised.js";
import { markdownOfSheet } from "./sheet.js";
import { checkSize, fillMerges, type Merge, type Rows, widthOf } from "./table.js";

type Attributes = Record<string, string | undefined>;

interface Style {
  /** Of a number. */
  format: string;
  isStruck?: boolean;
}

interface Workbook {
  archive: Archive;
  strings: string[];
  styles: Style[];
  /** Old Macs count dates from 1904. */
  dayShift: number;
  /** What has been read so far, of all sheets. */
  count: { rows: number; cells: number; unsolved: number };
}

const maxMegabytes = 64;
const defaultName = /^\p{L}+\d$|^Sheet$/u;
/** The formats that a file names by number alone. The others show a plain number. */
// biome-ignore format: a table
const builtInFormats: Record<string, string> = {
  1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 7: "#,##0.00", 8: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?",
  13: "# ??/??", 14: "yyyy-mm-dd", 15: "yyyy-mm-dd", 16: "d mmm", 17: "mmm yyyy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM",
  20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 31: "yyyy-mm-dd", 39: "#,##0.00", 40: "#,##0.00", 45: "mm:ss",
  46: "[h]:mm:ss", 57: "yyyy-mm-dd", 58: "yyyy-mm-dd",
};

const isOn = (flag?: string): boolean => flag === "1" || flag === "true";
const isStrike = (name: string, { val = "1" }: Attributes): boolean => name === "strike" && isOn(val);

export async function readExcel(bytes: Uint8Array): Promise<Content> {
  const archive = await openArchive(bytes, ".xlsx", maxMegabytes);
  const path = (await linksOf(archive, "")).get("officeDocument") ?? "xl/workbook.xml";
  const links = await linksOf(archive, path);
  const sheets: Attributes[] = [];
  let dayShift = 0;
  await walk(archive, path, (name, attributes) => {
    if (name === "sheet") sheets.push(attributes);
    if (name === "workbookPr" && isOn(attributes.date1904)) dayShift = 1462;
  });
  if (sheets.length === 0) throw new Error("it is damaged, or not a .xlsx file");

  const strings: string[] = [];
  await walk(archive, links.get("sharedStrings"), undefined, (name, text) => name === "si" && strings.push(text()));
  const styles = await stylesOf(archive, links.get("styles"));
  const workbook: Workbook = { archive, strings, styles, dayShift, count: { rows: 0, cells: 0, unsolved: 0 } };
  const shown = sheets.filter(({ state = "visible" }) => state === "visible");
  const parts: string[] = [];
  for (const sheet of shown) {
    const text = markdownOfSheet(await rowsOfSheet(workbook, links.get(idOf(sheet)) ?? "")).trim();
    const { name = "" } = sheet;
    if (text) parts.push(parts.length === 0 && defaultName.test(name) ? text : `## ${name}\n\n${text}`);
  }
  const { unsolved } = workbook.count;
  const leftOut = `there is no saved result for ${unsolved} of its formulas. Open it in Excel and save it again`;
  return { text: parts.join("\n\n"), ...(unsolved > 0 && { leftOut }) };
}

/** Visits a part's elements, named without their prefix. `text` takes the values and strings since it was last called. */
async function walk(
  archive: Archive,
  path: string | undefined,
  open?: (name: string, attributes: Attributes) => unknown,
  close?: (name: string, text: () => string) => unknown,
): Promise<void> {
  if (path === undefined) return;
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let gathered = "";
  let isText = false;
  /** A part of a string that has a look of its own. */
  let run = { from: 0, isStruck: false, isRaised: false };
  const raised: { from: number; to: number }[] = [];
  // Japanese files keep each word's pronunciation beside it.
  let inPhonetics = false;
  const text = (): string => {
    for (const { from, to } of raised.splice(0).reverse()) {
      const [before, after] = [gathered.slice(0, from), gathered.slice(to)];
      gathered = before + superscript(gathered.slice(from, to), before.slice(-30), after) + after;
    }
    const taken = gathered.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
    gathered = "";
    return taken;
  };
  const handler = {
    onopentag(tag: string, attributes: Attributes): void {
      const name = local(tag);
      inPhonetics ||= name === "rPh";
      isText = !inPhonetics && (name === "t" || name === "v");
      if (name === "r") run = { from: gathered.length, isStruck: false, isRaised: false };
      run.isStruck ||= isStrike(name, attributes);
      run.isRaised ||= name === "vertAlign" && attributes.val === "superscript";
      open?.(name, attributes);
    },
    ontext(piece: string): void {
      if (isText) gathered += piece;
    },
    onclosetag(tag: string): void {
      const name = local(tag);
      inPhonetics &&= name !== "rPh";
      isText = false;
      if (name === "r" && run.isStruck) gathered = gathered.slice(0, run.from) + struck(gathered.slice(run.from));
      else if (name === "r" && run.isRaised && raised.length < 100)
        raised.push({ from: run.from, to: gathered.length });
      close?.(name, text);
    },
  };
  await parseMarkup(await archive.read(path), handler, true);
}

/** What a part refers to, by each reference's id and by its kind. */
async function linksOf(archive: Archive, part: string): Promise<Map<string, string>> {
  const { dir, base } = posix.parse(part);
  const path = posix.join(dir, "_rels", `${base}.rels`);
  const links = new Map<string, string>();
  await walk(archive, archive.exists(path) ? path : undefined, (_, { Id = "", Type = "", Target, TargetMode }) => {
    if (!Target) return;
    const target = TargetMode === "External" ? Target : posix.resolve("/", dir, Target).slice(1);
    links.set(Id, target).set(posix.basename(Type), target);
  });
  return links;
}

function idOf(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1] ?? "";
}

async function stylesOf(archive: Archive, path?: string): Promise<Style[]> {
  const codes = new Map(Object.entries(builtInFormats));
  const styles: Style[] = [];
  const struckFonts: boolean[] = [];
  let list = "";
  await walk(archive, path, (name, attributes) => {
    const { numFmtId = "", formatCode = "", fontId } = attributes;
    if (/^(?:numFmts|fonts|cellXfs|cellStyleXfs|dxfs)$/.test(name)) list = name;
    else if (list === "numFmts" && name === "numFmt") codes.set(numFmtId, unambiguous(formatCode));
    else if (list === "fonts" && name === "font") struckFonts.push(false);
    else if (list === "fonts" && isStrike(name, attributes)) struckFonts[struckFonts.length - 1] = true;
    else if (list === "cellXfs" && name === "xf")
      styles.push({ format: codes.get(numFmtId) ?? "", isStruck: struckFonts[Number(fontId)] });
  });
  return styles;
}

/** 01/02/2027 is another day in each country, and Excel's "General" would round a long number. */
function unambiguous(code: string): string {
  if (/^(?:general|@)$/i.test(code)) return "";
  if (!isDateFormat(code)) return code;
  const { year, day, hours } = getFormatDateInfo(code);
  if (year && day) return hours ? "yyyy-mm-dd hh:mm" : "yyyy-mm-dd";
  return day && !hours ? "d mmm" : code;
}

async function rowsOfSheet(workbook: Workbook, path: string): Promise<Rows> {
  const { archive, count } = workbook;
  const links = await linksOf(archive, path);
  const rows: Rows = [];
  const merges: Merge[] = [];
  const hidden = { rows: [] as number[], columns: [] as [number, number][] };
  let at = { row: -1, column: -1 };
  let cell: Attributes = {};
  let isUnsolved = false;

  function open(name: string, attributes: Attributes): void {
    const { r, ref = "" } = attributes;
    if (name === "c") {
      cell = attributes;
      isUnsolved = false;
      at = r ? placeOf(r) : { row: at.row, column: at.column + 1 };
    } else if (name === "f") isUnsolved = cell.t !== "str";
    else if (name === "row") {
      at = { row: r ? Number(r) - 1 : at.row + 1, column: -1 };
      if (isOn(attributes.hidden)) hidden.rows.push(at.row);
    } else if (name === "col" && isOn(attributes.hidden)) {
      hidden.columns.push([Number(attributes.min) - 1, Number(attributes.max)]);
    } else if (name === "autoFilter") {
      // A filter hides rows only for the moment.
      hidden.rows = [];
    } else if (name === "mergeCell") {
      const [from = at, to = from] = ref.split(":").map(placeOf);
      merges.push({ ...from, height: to.row - from.row + 1, width: to.column - from.column + 1 });
    } else if (name === "hyperlink") {
      const { row, column } = placeOf(ref);
      const [cells, address] = [rows[row], links.get(idOf(attributes))];
      if (cells?.[column] && address) cells[column] = `[${cells[column]}](${address})`;
    }
  }

  await walk(archive, path, open, (name, text) => {
    if (name !== "c") return;
    const stored = text();
    if (isUnsolved && !stored) count.unsolved++;
    const shown = stored && shownValue(stored, cell, workbook).trim();
    if (!shown) return;
    count.rows += Math.max(0, at.row + 1 - rows.length);
    checkSize(count.rows, 0);
    while (rows.length <= at.row) rows.push([]);
    const row = rows[at.row] ?? [];
    count.cells += Math.max(0, at.column + 1 - row.length);
    checkSize(0, count.cells);
    while (row.length < at.column) row.push("");
    // A string with parts of its own says itself which of them are struck out.
    const isStruck = workbook.styles[Number(cell.s ?? 0)]?.isStruck && !shown.includes("~~");
    row[at.column] = isStruck ? struck(shown) : joinStruck(shown);
  });

  const width = widthOf(rows);
  checkSize(0, rows.length * width);
  for (const row of rows) while (row.length < width) row.push("");
  fillMerges(rows, merges);
  for (const row of hidden.rows) rows[row]?.fill("");
  for (const [from, to] of hidden.columns.slice(0, width)) for (const row of rows) row.fill("", from, to);
  return rows;
}

/** "B3" is the second column of the third row. */
function placeOf(reference: string): { row: number; column: number } {
  const [, letters = "A", row = "1"] = /^([A-Z]{1,3})(\d{1,7})/.exec(reference) ?? [];
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return { row: Number(row) - 1, column: column - 1 };
}

function shownValue(stored: string, { t: type = "n", s: style }: Attributes, workbook: Workbook): string {
  if (type === "s") return workbook.strings[Number(stored)] ?? "";
  if (type === "b") return isOn(stored) ? "TRUE" : "FALSE";
  if (type !== "n" || Number.isNaN(Number(stored))) return stored;
  // Excel keeps 15 digits, so that 0.1 + 0.2 is 0.3.
  const number = Number(Number(stored).toPrecision(15));
  const code = workbook.styles[Number(style ?? 0)]?.format;
  if (!code) return String(number);
  const shift = number >= 1 && workbook.dayShift && isDateFormat(code) ? workbook.dayShift : 0;
  return format(code, number + shift, { throws: false, invalid: String(number), nbsp: false });
}
