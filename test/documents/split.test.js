import fc from "fast-check";
import { expect, test } from "vitest";
import { splitDocument } from "../../src/search/documents/split.js";

const split = (text) => splitDocument({ title: "Help", text }).map((passage) => [passage.heading, passage.text]);

test("passages follow the headings, and carry the path to them", () => {
  const text =
    "# Help\nHello.\n## Returns ##\n### Costs\nFree.\n\nReally.\n\nDelivery\n---\nQuick.\n## Open daily\n## Last\nEnd.";
  const passages = [
    [undefined, "Hello."],
    ["Returns › Costs", "Free.\n\nReally."],
    ["Delivery", "Quick."],
    ["Open daily", "Open daily"],
    ["Last", "End."],
  ];
  expect(split(text)).toEqual(passages);
  expect(split(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(passages);
});

test("a paragraph that is marked as a heading is kept whole", () => {
  const long = "Every word matters. ".repeat(20).trim();
  expect(split(`## ${long}\nMore.`)).toEqual([[undefined, `${long}\n\nMore.`]]);
});

test("code is not read as Markdown", () => {
  const code = "```sh\n# a comment\n\n<!-- [a](b) -->\n```";
  expect(split(code)).toEqual([[undefined, code]]);
});

test("comments are dropped, unless nothing closes them", () => {
  expect(split("Open. <!-- staff code\n# 1234\n--> Come in.\n\nType <!-- to begin.")).toEqual([
    [undefined, "Open.\n\nCome in.\n\nType <!-- to begin."],
  ]);
});

test("only links that work in a conversation keep their address", () => {
  expect(split("[Terms](../terms.md), ![a map](map.png), [form](https://example.com/f)")[0][1]).toBe(
    "Terms, a map, form (https://example.com/f)",
  );
});

test("long prose is cut between sentences", () => {
  const texts = split("This sentence says one thing about returns. ".repeat(60)).map(([, text]) => text);
  expect(texts).toHaveLength(4);
  for (const text of texts) expect(text).toMatch(/^This.*returns\.$/);
});

test("each piece of a long table has its head", () => {
  const head = "| Zone | Days |\n| --- | --- |\n";
  const pieces = split(head + "| Somewhere. Far | 3 |\n".repeat(100));
  expect(pieces).toHaveLength(3);
  for (const [, text] of pieces) expect(text.replace(head, "HEAD")).toMatch(/^HEAD(\| Somewhere\. Far \| 3 \|\n?)+$/);
});

test("prose of any shape is kept whole, in order, in passages of bounded size", () => {
  const piece = fc.constantFrom(
    "word",
    "Слово",
    " ",
    ". ",
    "。",
    "\n",
    "\n\n",
    "\n- item",
    "x".repeat(900),
    "🌱".repeat(500),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
      const texts = split(pieces.join("")).map(([, text]) => text);
      expect(texts.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
      expect(texts.filter((text) => [...text].length > 800 || !text.isWellFormed())).toEqual([]);
    }),
  );
});
