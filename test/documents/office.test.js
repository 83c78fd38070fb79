import { describe, expect, test } from "vitest";
import { createKnowledge, readDocument } from "../../src/assistant/index.js";
import { excelFile, paragraph, run, sheetData, wordFile, zipFile } from "./office-file.js";

const read = (name, bytes) => readDocument({ name, bytes });

describe("Word", () => {
  test("keeps headings, marks that change a meaning and merged cells, and drops what is hidden or deleted", async () => {
    const cell = (text, merge = "") => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(run(text))}</w:tc>`;
    const rows = [
      cell("Product") + cell("Part") + cell("Warranty"),
      cell("Pump", '<w:vMerge w:val="restart"/>') + cell("Motor") + cell("5 years"),
      cell("", "<w:vMerge/>") + cell("") + cell("1 year"),
    ];
    const price = [
      run("Now $8"),
      run("50", '<w:vertAlign w:val="superscript"/>'),
      run(", not "),
      run("$10", "<w:strike/>"),
    ];
    const unseen = `${run(" Staff pay less.", "<w:vanish/>")}<w:del><w:r><w:delText>Old.</w:delText></w:r></w:del>`;
    const body = [
      paragraph(run("Handbook"), "Titel"),
      paragraph(run("Prices"), "berschrift1"),
      paragraph(price.join("") + unseen),
      `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`,
    ];
    expect(await read("a.DOCX", wordFile(body.join("")))).toEqual({
      title: "Handbook",
      text: "# Handbook\n\n## Prices\n\nNow $8.50, not ~~$10~~\n\n| Product | Part | Warranty |\n| --- | --- | --- |\n| Pump | Motor | 5 years |\n| Pump |  | 1 year |",
    });
  });

  test("a question in bold finds its own answer, through the library", async () => {
    const asked = (question, answer) => paragraph(run(question, "<w:b/>")) + paragraph(run(answer));
    const file = wordFile(asked("Do you wrap gifts?", "Yes, in paper.") + asked("Do you take cheques?", "No."));
    const [best] = createKnowledge([await read("faq.docx", file)]).search({ text: "Do you wrap gifts?" });
    expect(best).toMatchObject({ heading: "Do you wrap gifts?", text: "Yes, in paper." });
  });
});

describe("Excel", () => {
  test("shows each value as Excel does, but a date in one form and a long number whole", async () => {
    const values = [0.2, 12.5, 46389, 46389, 42, 0.375];
    const cells = [
      ...values.map((value, i) => `<c s="${i + 1}"><v>${value}</v></c>`),
      4006381333931,
      0.1 + 0.2,
      '<c t="s"><v>0</v></c>',
      '<c t="b"><v>1</v></c>',
      "<c><f>1+2</f><v>3</v></c>",
    ];
    const formats = [9, "&quot;€&quot;0.00", 14, "dd/mm/yy", "00000", 20];
    const strings = "<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>";
    const file = excelFile({ Sheet1: sheetData(cells.map((cell) => [cell])) }, { formats, strings });
    expect((await read("a.xlsx", file)).text.split("\n")).toEqual(
      "20% €12.50 2027-01-02 2027-01-02 00042 9:00 4006381333931 0.3 東京 TRUE 3".split(" "),
    );
  });

  test("counts dates from 1904 where the file says so", async () => {
    const file = excelFile(
      { Sheet1: sheetData([['<c s="1"><v>44927</v></c>']]) },
      { formats: [14], settings: 'date1904="1"' },
    );
    expect((await read("a.xlsx", file)).text).toBe("2027-01-02");
  });

  test("reads each sheet under its name and title, with merged cells filled and nothing hidden", async () => {
    const rows = [
      ["Price list"],
      [],
      ["Country", "Express", "", "Cost"],
      ["", "Price", "Days", ""],
      ["Peru", 9, 5, 1],
      ["", 24, 2, 1],
    ];
    const merges = ["A1:D1", "A3:A4", "B3:C3", "A5:A6"].map((ref) => `<mergeCell ref="${ref}"/>`).join("");
    const sheets = {
      Delivery: `<cols><col min="4" max="4" hidden="1"/></cols>${sheetData(rows)}<mergeCells>${merges}</mergeCells>`,
      Staff: sheetData([["Door code", 1234]]),
      Gaps: '<sheetData><row r="2"><c r="B2"><v>1</v></c><c r="D2"><v>2</v></c></row><row r="3"><c r="D3"><v>3</v></c><c r="E3"><f>D3</f></c></row><row r="4" hidden="1"><c r="B4"><v>7</v></c></row></sheetData>',
    };
    expect(await read("rates.xlsx", excelFile(sheets, { hidden: ["Staff"] }))).toEqual({
      title: "rates",
      text: "## Delivery\n\n### Price list\n\n| Country | Express Price | Express Days |\n| --- | --- | --- |\n| Peru | 9 | 5 |\n| Peru | 24 | 2 |\n\n## Gaps\n\n| 1 | 2 |\n| --- | --- |\n\n3",
      leftOut: expect.stringMatching(/no saved result/),
    });
  });
});

const spaces = (megabytes) => " ".repeat(megabytes * 2 ** 20);

test.each([
  ["bomb.docx", /unpacks to over 20 MB/, () => wordFile(spaces(21))],
  ["bomb.xlsx", /unpacks to over 64 MB/, () => excelFile({ A: spaces(65) })],
  ["lying-bomb.docx", /damaged/, () => wordFile(spaces(21), { claimedSize: 1000 })],
  ["lying-bomb.xlsx", /damaged/, () => excelFile({ A: spaces(21) }, { claimedSize: 1000 })],
  ["dense.docx", /too long/, () => wordFile("<w:p/>".repeat(1e6))],
  ["million.xlsx", /over 100,000 rows/, () => excelFile({ A: "<row><c><v>1</v></c></row>".repeat(1e6) })],
  ["far.xlsx", /over 2 million cells/, () => excelFile({ A: '<c r="XFD90000"><v>1</v></c>' })],
  ["old.xls", /password, or is in an old format/, () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["text.docx", /damaged, or not a .docx file/, () => Buffer.from("Hello")],
  ["other.docx", /damaged, or not a .docx file/, () => zipFile({ "a.txt": "a" })],
  ["other.xlsx", /damaged, or not a .xlsx file/, () => wordFile("")],
])("%s is refused with its cause", async (name, reason, bytes) => {
  await expect(read(name, bytes())).rejects.toMatchObject({ source: name, message: expect.stringMatching(reason) });
});

test("what is struck out or raised in a sheet, and a double line in Word, keep their meaning", async () => {
  const part = (text, look = "") => `<r><rPr>${look}</rPr><t>${text}</t></r>`;
  const price = part("€15", "<strike/>") + part(" €12") + part("99", '<vertAlign val="superscript"/>');
  const rows = [
    ["Item", "Price"],
    ["Mug", '<c s="1"><v>9</v></c>'],
    ["Pot", `<c t="inlineStr"><is>${price}</is></c>`],
  ];
  const sheet = excelFile({ Sheet1: sheetData(rows) }, { formats: [1], fonts: "<font><strike/></font>" });
  expect((await read("a.xlsx", sheet)).text).toContain("| Mug | ~~9~~ |\n| Pot | ~~€15~~ €12.99 |");
  expect((await read("a.docx", wordFile(paragraph(run("20", "<w:dstrike/>") + run(" 15"))))).text).toBe("~~20~~ 15");
});
