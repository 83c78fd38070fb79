import { expect, test } from "vitest";
import { readDocument } from "../../src/search/documents/index.js";
import { termsOf } from "../../src/search/terms.js";

const read = (html) => readDocument({ name: "a.html", bytes: Buffer.from(html) });

test.each([
  ["£24<small>99</small>", "£24.99"],
  ['€5<span class="x7">49</span>', "€5.49"],
  ['In 20<span class="x7">27</span>', "In 2027"],
  ['14<a href="#note">1</a> days', "14¹ days"],
  ["$9 2<sup>10</sup>", "$9 2¹⁰"],
  [
    "<style>/* Notes */ p .n, .m:hover { vertical-align: super }</style><p>14<b class=n>3</b> or 1<b class=m>5</b>",
    "14³ or 15",
  ],
  ["<style>.old{color:red;text-decoration:line-through}</style><span class=old>€30</span> €25", "~~€30~~ €25"],
  ['<p style="text-decoration: line-through">Free shipping</p>', "~~Free shipping~~"],
  [
    '<table><tr><th>A<th>B<tr style="text-decoration:line-through"><td>x<td>5</table>',
    "| A | B |\n| --- | --- |\n| ~~x~~ | ~~5~~ |",
  ],
  ['Use <a href="/return">this form</a>.', "Use this form (/return)."],
  [
    '<link rel=canonical href="https://a.example/help/"><p>Use <a href="return">it</a>.',
    "Use [it](https://a.example/help/return).",
  ],
])("%s is read as %j", async (html, text) => {
  expect((await read(html)).text).toBe(text);
});

test.each(['<div id="root"></div><p>© 2027 Shop Ltd</p>', '<h1>Hilfe</h1><div class="spinner">Wird geladen</div>'])(
  "%s is a page that scripts draw",
  (html) => expect(read(`${html}<script src="a.js"></script>`)).rejects.toThrow(/scripts draw/),
);

test("a footnote mark is no part of the word or number that is searched for", () => {
  expect(termsOf("30¹ refund² 12 m²", "en")).toEqual(["30", "1", "refund", "2", "12", "m2"]);
});
