import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../../src/search/documents/index.js";
import { splitDocument } from "../../src/search/documents/split.js";
import { rowsOf } from "../../src/search/documents/table.js";

const read = (text, more) => readDocument({ name: "prices.csv", bytes: Buffer.from(text), ...more });
const textOf = async (text, more) => (await read(text, more)).text;
const table = "| Pot | Price | Note |\n| --- | --- | --- |\n| Clay | 1,50 | Red, or brown |\n| Tin | 2,00 |  |";

test.each([
  ["commas", 'Pot,Price,Note\nClay,"1,50","Red, or brown"\nTin,"2,00",\n'],
  ["semicolons", "Pot;Price;Note\r\nClay;1,50;Red, or brown\r\nTin;2,00;\r\n"],
  ["tabs", "\uFEFFPot\tPrice\tNote\nClay\t1,50\tRed, or brown\nTin\t2,00"],
  ["bars", "Pot | Price | Note\nClay | 1,50 | Red, or brown\nTin | 2,00 |"],
  ["spaces after commas", 'Pot, Price, Note\nClay, "1,50", "Red,\nor brown"\nTin, "2,00",'],
  ["Excel's sep line", "sep=~\nPot~Price~Note\nClay~1,50~Red, or brown\nTin~2,00~"],
  [
    "empty rows and columns, and the header again",
    ";Pot;Price;Note;\n;;;;\n;Clay;1,50;Red, or brown;\n\n;Pot;Price;Note;\n;Tin;2,00;;",
  ],
])("a CSV file with %s gives its rows", async (_, text) => {
  expect(await textOf(text)).toBe(table);
});

test.each(["text/plain", "application/vnd.ms-excel", "text/csv; charset=utf-8"])(
  "also when sent as %s",
  async (contentType) => {
    expect(await textOf("Pot;Price;Note\nClay;1,50;Red, or brown\nTin;2,00;", { contentType })).toBe(table);
  },
);

test("a title and notes above the header, and a second table, are told from rows", async () => {
  const text =
    "Pots, 2027\nUpdated:;4 January\n\nPot;Price;Note\nClay;1,50;Red, or brown\nTin;2,00;\n\nSoil\nBag;Litres\nSmall;5";
  expect(await textOf(text)).toBe(
    `### Pots, 2027\n\nUpdated: 4 January\n\n${table}\n\n### Soil\n\n| Bag | Litres |\n| --- | --- |\n| Small | 5 |`,
  );
});

test("a header of two rows is one", async () => {
  expect(await textOf("Country,Standard,,Express,\n,Price,Days,Price,Days\nPeru,9,5,24,2")).toContain(
    "| Country | Standard Price | Standard Days | Express Price | Express Days |\n| --- |",
  );
});

test("each row of a long or wide table is in a passage with the names of its columns", async () => {
  const long = ["Pot,Price", ...Array.from({ length: 300 }, (_, i) => `Pot ${i},${i}`)].join("\n");
  for (const { text } of splitDocument(await read(long))) expect(text).toMatch(/^\| Pot \| Price \|\n/);
  const columns = Array.from({ length: 90 }, (_, i) => i);
  const wide = [columns.map((i) => `Column ${i}`), columns.map((i) => `Value ${i}`)].join("\n");
  const passages = splitDocument(await read(wide)).map(({ text }) => text);
  expect(passages.at(-1)).toMatch(/^Column 0: Value 0\n.*\nColumn 89: Value 89$/s);
});

test("questions in a table give a passage each, with or without a header", async () => {
  const rows = "Liefern Sie?;Ja.\nWann?;Bald, sicher.";
  for (const text of [rows, `Frage;Antwort\n${rows}`]) {
    expect(splitDocument(await read(text))).toMatchObject([
      { heading: "Liefern Sie?", text: "Ja." },
      { heading: "Wann?", text: "Bald, sicher." },
    ]);
  }
});

test.each([
  [/row 3 has 3 cells, and the header has 2/, "Pot,Price\nTin,3\nClay,1,200\nIron,4"],
  [/row 2 has a quote that is not closed/, 'Pot,Price\n"Clay,1\nTin,2'],
  [/over 100,000 rows/, "a,1\n".repeat(1e6)],
])("a file is refused when its %s", async (reason, text) => {
  await expect(read(text)).rejects.toThrow(reason);
});

test("any quoted cells come back in their columns", async () => {
  const cell = fc.stringMatching(/^[a-z][a-z,;|" ]{0,8}[a-z]$/).filter((text) => !text.includes("  "));
  const rows = fc.uniqueArray(fc.tuple(cell, cell, cell), { minLength: 2, maxLength: 6, selector: String });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t", "|"), async (all, separator) => {
      const text = all.map((row) => row.map((one) => `"${one.replaceAll('"', '""')}"`).join(separator)).join("\n");
      expect(rowsOf(await textOf(text))).toEqual(all);
    }),
  );
});
