import { expect, test } from "vitest";
import { readDocument } from "../../src/search/documents/index.js";
import { linesOf } from "../../src/search/documents/pdf-lines.js";
import { splitDocument } from "../../src/search/documents/split.js";
import { pdfFile } from "./pdf-file.js";

const read = (pages, options) => readDocument({ name: "a.pdf", bytes: pdfFile(pages, options) });
const row = (y, ...cells) => cells.flatMap((text, column) => (text ? [[text, 10, y, 50 + 120 * column]] : []));
const hex = (text) => `<${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
const font = (encoding, ordering) =>
  `/Type /Font /Subtype /Type0 /BaseFont /A /Encoding /${encoding} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /A /FontDescriptor << /FontName /A /Flags 6 >> /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 0 >> >>]`;

test("a table keeps its empty and its wrapped cells, over several pages", async () => {
  const head = row(700, "Country", "Sea", "Air");
  const pages = [
    [["Prices are below.", 10, 714], ...head, ...row(680, "Peru", "", "31")],
    [...head, ...row(680, "Papua New"), ...row(668, "Guinea"), ...row(680, "", "9")],
    [...head, ...row(680, "Malta"), ...row(660, "Chad", "1", "2"), ["Ask us for others.", 10, 630]],
  ];
  expect((await read(pages)).text).toBe(
    "Prices are below.\n\n| Country | Sea | Air |\n| --- | --- | --- |\n| Peru |  | 31 |\n| Papua New Guinea | 9 |  |\n| Malta |  |  |\n| Chad | 1 | 2 |\n\nAsk us for others.",
  );
});

test("two columns of prose, and a list, are no table", async () => {
  const columns = [
    ...row(700, "We ship on"),
    ...row(688, "Mondays."),
    ...row(700, "", "", "We rest on"),
    ...row(688, "", "", "Sundays."),
  ];
  const list = [
    ["1.", 10, 600],
    ["Pack it", 10, 600, 75],
    ["2.", 10, 588],
    ["Post it", 10, 588, 75],
  ];
  expect((await read([[...columns, ...list]])).text.replace(/\s+/g, " ")).toBe(
    "We ship on Mondays. We rest on Sundays. 1. Pack it 2. Post it",
  );
});

test("raised cents stay apart, and each question has its answer", async () => {
  const lines = [
    ["Do you wrap?", 10, 700],
    ["For $4", 10, 688],
    ["50", 6, 692, 79],
    ["Do you call?", 10, 660],
    ["No.", 10, 648],
  ];
  expect(splitDocument(await read([lines]))).toMatchObject([
    { heading: "Do you wrap?", text: "For $4.50" },
    { heading: "Do you call?", text: "No." },
  ]);
});

test.each([
  ["UniJIS-UCS2-H", "Japan1", "送料は", "無料です。", ""],
  ["UniJIS-UCS2-V", "Japan1", "送料は無料", "", ""],
  ["UniGB-UCS2-H", "GB1", "运费", "全免。", ""],
  ["UniKS-UCS2-H", "Korea1", "배송비", "무료", " "],
])("a font that only names the character map %s is read", async (encoding, ordering, first, second, glue) => {
  const lines = [
    [hex(first), 10, 700],
    [hex(second), 10, 688],
  ];
  expect((await read([lines], { otherFont: font(encoding, ordering) })).text).toBe(first + glue + second);
});

test("text that cannot be read, and a page without text, are reported", async () => {
  const pages = [
    [
      ["Returns are free.", 10, 700],
      ["<000400050011001200130014>", 10, 600],
    ],
    [],
  ];
  expect(await read(pages, { otherFont: font("Identity-H", "Identity") })).toMatchObject({
    text: "Returns are free.",
    leftOut: expect.stringMatching(/^page 1 has text whose font.*page 2 has no text/),
  });
});

test("Hebrew that is drawn from the left is read from the right", () => {
  const pieces = ["בלבד", "Acme", "Shop", "דרך", "החזרות"].map((text, i) => ({
    text,
    left: 33 * i,
    right: 33 * i + 30,
    y: 0,
    size: 10,
  }));
  expect(linesOf(pieces)).toMatchObject([{ text: "החזרות דרך Acme Shop בלבד" }]);
});

const prices = "| Land | Sea | Air |\n| --- | --- | --- |\n| Peru | 120 | 310 |\n| Chad | 140 | 350 |";
const cells = [
  ["Land", "Sea", "Air"],
  ["Peru", "120", "310"],
  ["Chad", "140", "350"],
];
const placed = (lefts) => cells.flatMap((texts, i) => texts.map((text, j) => [text, 10, 700 - 14 * i, lefts[j]]));

test("cells that almost touch are parted where they line up", async () => {
  expect((await read([placed([50, 77, 98])])).text).toBe(prices);
});

test("cells that almost touch are parted by a border", async () => {
  const borders = [["75.5 680 m 75.5 712 l 96.5 680 m 96.5 712 l S"]];
  expect((await read([[...placed([50, 77, 98]).slice(0, 6), ...borders]])).text).toBe(prices.replace(/\n.*$/, ""));
});

test("a table that is drawn column by column is read by its rows", async () => {
  expect((await read([placed([50, 150, 250]).sort((a, b) => a[3] - b[3])])).text).toBe(prices);
});

test("a merged cell is repeated in its rows", async () => {
  const page = [
    ...row(700, "Land", "By", "Price"),
    ...row(670, "Peru"),
    ...row(680, "", "Sea", "9"),
    ...row(660, "", "Air", "31"),
  ];
  expect((await read([page])).text).toContain("| Peru | Sea | 9 |\n| Peru | Air | 31 |");
});

test.each([
  ["through the words", "66 703 m 77.5 703 l S", "For ~~20~~ 15 EUR"],
  ["that is a thin box", "66 702.7 11.5 0.6 re f", "For ~~20~~ 15 EUR"],
  ["under the words", "66 699 m 77.5 699 l S", "For 20 15 EUR"],
  ["across the page", "0 703 m 595 703 l S", "For 20 15 EUR"],
])("a line %s gives its text", async (_, line, text) => {
  expect((await read([[["For 20 15 EUR", 10, 700, 48.5], [line]]])).text).toBe(text);
});

test.each([
  ["Use this form today.", "Use this form (https://a.example/r) today."],
  ["Use a.example/r", "Use a.example/r"],
])("a link in %j keeps its address, once", async (words, text) => {
  const right = words.includes("form") ? 110 : 130;
  const annotations = `<< /Subtype /Link /Rect [70 697 ${right} 709] /A << /S /URI /URI (https://a.example/r) >> >>`;
  expect((await read([[[words, 10, 700]]], { annotations })).text).toBe(text);
});
