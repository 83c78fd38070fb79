import { expect, test } from "vitest";
import { readDocument } from "../../src/search/documents/index.js";
import { splitDocument } from "../../src/search/documents/split.js";

const read = (html) => readDocument({ name: "a.html", bytes: Buffer.from(html), url: "https://example.com/help/a" });
const textOf = async (html) =>
  splitDocument(await read(html))
    .map(({ text }) => text)
    .join("\n\n");
const hidden = (address) => Buffer.from([7, ...Buffer.from(address).map((byte) => byte ^ 7)]).toString("hex");

test.each([
  ["$4<sup>50</sup>, or 4<sup>50</sup> € or <b>£1,200.</b><sup>00</sup>", "$4.50, or 4.50 € or £1,200.00"],
  ['$<span>4</span><span class="price__cents">50</span>', "$4.50"],
  ['14<span style="vertical-align: super">2</span> days', "14² days"],
  ['14<sup><a href="#n">12</a></sup> days, $5<sup>1</sup>, $4.50<sup>10</sup>', "14¹² days, $5¹, $4.50¹⁰"],
  ["10<sup>-3</sup> m<sup>2</sup> of CO<sub>2</sub> on the 1<sup>st</sup>", "10⁻³ m² of CO₂ on the 1st"],
  ['<del>$20</del> <span style="text-decoration: line-through">$18</span> $15', "~~$20~~ ~~$18~~ $15"],
  ['<span class="sr">$4.50</span><span aria-hidden="true">$4<span>50</span></span>', "$4.50"],
  ['Frost: <img alt="No" src="x.png"> Sun: <svg><title>Yes</title></svg>', "Frost: No Sun: Yes"],
  ['<ol start="4"><li>Pack<ul><li>well</ul><li value="9">Post</ol>', "4. Pack\n   - well\n9. Post"],
  ["<ruby>返品<rt>へんぴん</rt></ruby> a_b * c", "返品 a_b * c"],
  ['<a href="../form (new)">This form</a>', "This form (https://example.com/form%20%28new%29)"],
  ['<a href="tel:+4930123">Call</a> <a href="mailto:a@example.com">a@example.com</a>', "Call (+4930123) a@example.com"],
  ['<a href="javascript:go()">Go</a> <a href="#top">up</a>', "Go up"],
  [`<span data-cfemail="${hidden("a@example.com")}">[email protected]</span>`, "a@example.com"],
  [`<a href="/cdn-cgi/l/email-protection#${hidden("a@example.com")}">Write</a>`, "Write (a@example.com)"],
])("%s keeps its meaning", async (html, text) => {
  expect(await textOf(html)).toBe(text);
});

test.each([
  [
    '<tr><th>A<th>B<th>C<tr><td>a<td rowspan="2">b|b<td>1<tr><td>d<td>2<tr><td>e<td colspan="2">free',
    "| A | B | C |\n| --- | --- | --- |\n| a | b\\|b | 1 |\n| d | b\\|b | 2 |\n| e | free | free |",
  ],
  [
    '<caption>Rates</caption><tr><th rowspan="2">To<th colspan="2">Air<tr><th>Price<th>Days<tr><td>Peru<td><td><p>2<p>or 3',
    "Rates\n\n| To | Air Price | Air Days |\n| --- | --- | --- |\n| Peru |  | 2 or 3 |",
  ],
  [
    '<tr><td colspan="99">Rates<tr><td><td><h3>Air</h3><td>Sea<tr><td>Peru<td>1<td>2',
    "Rates\n\n|  | Air | Sea |\n| --- | --- | --- |\n| Peru | 1 | 2 |",
  ],
])("each cell of a table is in its column: %#", async (rows, text) => {
  expect(await textOf(`<table>${rows}</table>`)).toBe(text);
});

test.each([
  '<div id="root"><p>Wird geladen…</p></div>',
  '<div id="app">Acme Help</div>',
  "<p>Please enable JavaScript to go on.</p>",
  "<app-root></app-root>",
])("%s is reported as a page that scripts draw", async (body) => {
  await expect(read(`${body}<script src="app.js"></script>`)).rejects.toThrow(/scripts draw/);
});

test("a short page that has scripts is still read", async () => {
  expect(await textOf('<div id="root"><p>We are closed on Sundays.</div><script></script>')).toBe(
    "We are closed on Sundays.",
  );
});

test("cells that span without end are refused", async () => {
  const page = `<table><tr>${'<th rowspan="0" colspan="1000">a'.repeat(50)}${"<tr><td>b".repeat(1000)}</table>`;
  await expect(read(page)).rejects.toThrow(/2 million cells/);
});
