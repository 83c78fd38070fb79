import fc from "fast-check";
import { expect, test } from "vitest";
import { inline } from "../../src/assistant/wording/inline.js";
import { parseMarkdown } from "../../src/protocol/markdown/blocks.js";
import { markdownLike, TAGS } from "./hostile-text.js";

const outline = (part) =>
  typeof part === "string"
    ? part
    : `${part.tag}${part.href ? `<${part.href}>` : (part.start ?? "")}(${part.parts.map(outline).join("")})`;
const everyPart = (parts) => parts.flatMap((part) => [part, ...everyPart(part.parts ?? [])]);
const textOf = (parts) =>
  everyPart(parts)
    .filter((part) => typeof part === "string")
    .join("");

test.each([
  ["One\r\ntwo\n\n\nthree", "p(One\ntwo)p(three)"],
  ["**bold** *it* _it_ ~~gone~~ `a*b*`", "p(strong(bold) em(it) em(it) del(gone) code(a*b*))"],
  ["**a** and **b *c***, ***d***", "p(strong(a) and strong(b em(c)), strong(em(d)))"],
  ["snake_case_name, 2 * 3 * 4, 2*3*4, \\*x\\*", "p(snake_case_name, 2 * 3 * 4, 2*3*4, *x*)"],
  ["Steps:\n1. a\n   - b\n\n2. c\n- d", "p(Steps:)ol1(li(p(a)ul(li(p(b))))li(p(c)))ul(li(p(d)))"],
  ["## Title\n> quote\n---\n```js\n<b>*x*\n```", "p(strong(Title))blockquote(p(quote))hr()pre(<b>*x*)"],
  ["| a | b |\n|---|:-:|\n| 1 | 2 \\| 3 |", "table(tr(th(a)th(b))tr(td(1)td(2 | 3)))"],
  ...["।", "“", "»", "。続き", "，", "؟", "…", "🌱", "をご覧", "에서"].map((after) => [
    `https://a.example/x${after}`,
    `p(a<https://a.example/x>(https://a.example/x)${after})`,
  ]),
  ["https://a.example/東京）", "p(a<https://a.example/%E6%9D%B1%E4%BA%AC>(https://a.example/東京)）)"],
  ["See https://a.example/x_(y)_z.", "p(See a<https://a.example/x_(y)_z>(https://a.example/x_(y)_z).)"],
  ["[Mail](mailto:a@b.example)", "p(a<mailto:a@b.example>(Mail))"],
  ["![logo](https://a.example/p.png)", "p(a<https://a.example/p.png>(logo))"],
  ["[x](javascript:alert(1)) [y](data:text/html,a) [z](/here)", "p(x y z)"],
  ["[bank](https://bank.example@evil.example)", "p(bank)"],
  ["<img src=x onerror=alert(1)> &lt;", "p(<img src=x onerror=alert(1)> &lt;)"],
  ["**still being writ", "p(**still being writ)"],
])("%j reads as %j", (text, expected) => expect(parseMarkdown(text).map(outline).join("")).toBe(expected));

test("any text gives only our own elements, and links of the allowed schemes", () => {
  fc.assert(
    fc.property(markdownLike, (text) => {
      for (const { tag, href } of everyPart(parseMarkdown(text)).filter((part) => part.tag)) {
        expect(TAGS).toContain(tag);
        expect(href ?? "none").toMatch(tag === "a" ? /^(?:https?|mailto|tel):/ : /^none$/);
      }
    }),
    { numRuns: 3000 },
  );
});

test("no word is lost, but for a link's address and a fence's language", () => {
  const withWords = markdownLike.filter((text) => !text.includes("](") && !text.includes("```"));
  const count = (text) => text.split("word").length;
  fc.assert(
    fc.property(withWords, (text) => count(textOf(parseMarkdown(text))) === count(text)),
    { numRuns: 2000 },
  );
});

test("an API's value that the assistant quotes cannot hide a link behind words", () => {
  fc.assert(
    fc.property(markdownLike, (value) =>
      everyPart(parseMarkdown(`Name: ${inline(value)}`)).every(
        ({ href, parts }) => !href || new URL(textOf(parts)).href === href,
      ),
    ),
    { numRuns: 1000 },
  );
});

test.each(["> ", "- ", "**a ", "[a](", "_a ", "|-", "https://a(", " ", "`"])(
  "%j many times over is still read",
  (mark) => {
    expect(textOf(parseMarkdown(`${mark.repeat(20_000)} end`))).toContain("end");
  },
);
