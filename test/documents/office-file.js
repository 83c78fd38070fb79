import { crc32, deflateRawSync } from "node:zlib";

/** A zip archive. `claimedSize` is what each part says that it unpacks to. */
export function zipFile(parts, { claimedSize } = {}) {
  const numbers = (...fields) =>
    Buffer.concat(fields.map(([size, value]) => Buffer.from(new Uint32Array([value]).buffer).subarray(0, size)));
  let [body, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, content] of Object.entries(parts)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain, { level: 1 });
    const sizes = numbers([4, crc32(plain)], [4, packed.length], [4, claimedSize ?? plain.length], [4, name.length]);
    const about = Buffer.concat([numbers([2, 20], [2, 0], [2, 8], [4, 0]), sizes]);
    const place = Buffer.concat([Buffer.alloc(10), numbers([4, body.length])]);
    directory = Buffer.concat([directory, numbers([4, 0x02014b50], [2, 20]), about, place, name]);
    body = Buffer.concat([body, numbers([4, 0x04034b50]), about, name, packed]);
  }
  const count = Object.keys(parts).length;
  const end = numbers([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, directory.length], [4, body.length], [2, 0]);
  return Buffer.concat([body, directory, end]);
}

export const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs, style = "Normal") => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;

export function wordFile(body, options) {
  const space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const styles = { Titel: "Title", berschrift1: "heading 1" };
  const named = Object.entries(styles).map(
    ([id, name]) => `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`,
  );
  const parts = {
    "word/document.xml": `<w:document ${space}><w:body>${body}</w:body></w:document>`,
    "word/styles.xml": `<w:styles ${space}>${named.join("")}</w:styles>`,
  };
  return zipFile(parts, options);
}

/** A cell is a text, a number, or XML. */
export function sheetData(rows) {
  const cell = (value) => {
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    return value.startsWith("<") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return `<sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData>`;
}

/** `sheets` is each sheet's XML by its name. Style 1 has the first of `formats`: a code, or a built-in number. */
export function excelFile(
  sheets,
  { formats = [], strings = "", fonts = "", hidden = [], settings = "", claimedSize } = {},
) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, i) => `<sheet name="${name}" r:id="s${i}"${hidden.includes(name) ? ' state="hidden"' : ""}/>`,
  );
  const links = [...names.map((_, i) => `s${i}`), "styles", "sharedStrings"].map(
    (id) => `<Relationship Id="${id}" Type="http://example.com/${id}" Target="${id}.xml"/>`,
  );
  const codes = formats.map((code, i) => `<numFmt numFmtId="${200 + i}" formatCode="${code}"/>`);
  const styles = formats.map(
    (code, i) => `<xf fontId="${i + 1}" numFmtId="${typeof code === "number" ? code : 200 + i}"/>`,
  );
  const parts = {
    "xl/workbook.xml": `<workbook><workbookPr ${settings}/><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><fonts><font/>${fonts}</fonts><cellXfs><xf/>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
  };
  return zipFile(parts, { claimedSize });
}
