import { type Part, parseInline } from "./inline.js";

const FENCE = /^ {0,3}```[^`]*$/;
const HEADING = /^#{1,6} +(?=\S)/;
const RULE = /^(?:-{3,}|\*{3,}|_{3,})$/;
const QUOTE = /^> ?/;
const ITEM = /^ ?(?:[-*+•]|(\d{1,4})[.)]) +(?=\S)/;
const TABLE_RULE = /^(?=.*\|)(?=.*--)[ |:-]+$/;
const DEEPEST = 6;

/** The part of Markdown that replies use. HTML has no meaning in it, and a single line break is kept. */
export function parseMarkdown(text: string): Part[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return parseBlocks(lines, 0);
}

function parseBlocks(lines: string[], depth: number): Part[] {
  if (depth > DEEPEST) return [lines.join("\n")];
  const blocks: Part[] = [];
  let at = 0;

  function takeWhile(belongs: (line: string) => unknown): string[] {
    const from = at;
    while (at < lines.length && belongs(lines[at] ?? "")) at++;
    return lines.slice(from, at);
  }
  const startsTable = (line: string): boolean => line.includes("|") && TABLE_RULE.test(lines[at + 1] ?? "");
  const isProse = (line: string): boolean =>
    line !== "" && ![FENCE, HEADING, RULE, QUOTE, ITEM].some((mark) => mark.test(line)) && !startsTable(line);

  function list(start: string | undefined): Part {
    const parts: Part[] = [];
    for (let mark = ITEM.exec(lines[at] ?? ""); mark && !mark[1] === !start; mark = ITEM.exec(lines[at] ?? "")) {
      at++;
      const indent = new RegExp(`^(?:\t| {0,${mark[0].length}})`);
      const under = takeWhile((line) => /^(?:$| {2}|\t)/.test(line)).map((line) => line.replace(indent, ""));
      parts.push({ tag: "li", parts: parseBlocks([mark.input.slice(mark[0].length), ...under], depth + 1) });
    }
    return start ? { tag: "ol", start: Number(start), parts } : { tag: "ul", parts };
  }

  function block(line: string): Part {
    if (FENCE.test(line)) {
      at++;
      const code = takeWhile((inner) => !FENCE.test(inner));
      at++;
      return { tag: "pre", parts: [code.join("\n")] };
    }
    if (RULE.test(line) || HEADING.test(line)) {
      at++;
      // A reply must not add to the outline of the page that shows it.
      const title: Part = { tag: "strong", parts: parseInline(line.replace(HEADING, "")) };
      return RULE.test(line) ? { tag: "hr", parts: [] } : { tag: "p", parts: [title] };
    }
    if (QUOTE.test(line)) {
      const quoted = takeWhile((inner) => QUOTE.test(inner)).map((inner) => inner.replace(QUOTE, ""));
      return { tag: "blockquote", parts: parseBlocks(quoted, depth + 1) };
    }
    if (ITEM.test(line)) return list(ITEM.exec(line)?.[1]);
    if (!startsTable(line)) return { tag: "p", parts: parseInline(takeWhile(isProse).join("\n")) };
    at += 2;
    const rows = takeWhile((inner) => inner.includes("|")).map((inner) => row("td", inner));
    return { tag: "table", parts: [row("th", line), ...rows] };
  }

  for (takeWhile((line) => !line); at < lines.length; takeWhile((line) => !line)) blocks.push(block(lines[at] ?? ""));
  return blocks;
}

function row(tag: "th" | "td", line: string): Part {
  const cells = line.replace(/^ *\||\|$/g, "").split(/(?<!\\)\|/);
  return { tag: "tr", parts: cells.map((cell) => ({ tag, parts: parseInline(cell.trim()) })) };
}
