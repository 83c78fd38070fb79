import { isBoilerplate } from "./boilerplate.js";
import type { Content } from "./document.js";
import { parseMarkup } from "./markup.js";

/** What holds inside an open element. */
interface Scope {
  name: string;
  dropped: boolean;
  inMain: boolean;
  inArticle: boolean;
  /** Headings, list items and table rows are each one line, whatever they hold. */
  line?: "heading" | "item" | "row";
  inCode: boolean;
  /** Of a numbered list, the items so far; of a table, the rows; of a row, the cells. */
  count: number;
}

const blockTag = /^(?:p|div|section|article|main|header|footer|aside|blockquote|figure|address|details|dl|dt|dd|hr)$/;
const permalinkMark = /^[#¶§]$/;
const emptyRow = /\n(?:\| ?){1,50}$/gm;
const page: Scope = { name: "", dropped: false, inMain: false, inArticle: false, inCode: false, count: 0 };

function headingLevel(name: string): number {
  return name === "summary" ? 6 : Number(/^h([1-6])$/.exec(name)?.[1] ?? 0);
}

/** A page's own content as Markdown. Where it marks a main part, only that is kept. */
export async function readHtml(html: string): Promise<Content> {
  const scopes: Scope[] = [];
  const panels = new Set<string>();
  const found = { all: "", main: "", title: "" };
  // Whitespace waits for the next word, so that empty and nested elements leave no trace.
  let gap = "";

  function separate(wanted: " " | "\n" | "\n\n"): void {
    if (wanted.length > gap.length || (wanted === "\n" && gap === " ")) gap = wanted;
  }

  function write(text: string, { inMain }: Scope): void {
    found.all += gap + text;
    if (inMain) found.main += gap + text;
    gap = "";
  }

  function open(scope: Scope, parent: Scope): void {
    const { name } = scope;
    const level = parent.line === "heading" ? 0 : headingLevel(name);
    if (level) startLine(scope, "heading", "\n\n", "#".repeat(level));
    else if (name === "li") {
      const list = scopes.findLast((outer) => outer.name === "ol" || outer.name === "ul");
      startLine(scope, "item", "\n", list?.name === "ol" ? `${++list.count}.` : "-");
    } else if (name === "tr") startLine(scope, "row", "\n", "|");
    else if (name === "pre") {
      separate("\n\n");
      write("```\n", scope);
    } else separateAt(name, parent);
  }

  function startLine(scope: Scope, line: Scope["line"], before: "\n" | "\n\n", mark: string): void {
    scope.line = line;
    separate(before);
    write(mark, scope);
    separate(" ");
  }

  function close(scope: Scope, parent: Scope): void {
    const { name } = scope;
    if (name === "td" || name === "th") {
      // A cell that ends with a heading belongs to a table that only lays out the page.
      if (gap === "\n\n") return;
      gap = " ";
      write("|", scope);
      separate(" ");
      if (name === "th") parent.count++;
    } else if (name === "tr") {
      const table = scopes.findLast((outer) => outer.name === "table");
      if (table && table.count++ === 0 && scope.count > 1) {
        separate("\n");
        write(`${"| --- ".repeat(scope.count)}|`, scope);
      }
    } else if (name === "pre") {
      write("\n```", scope);
      separate("\n\n");
    } else if (scope.line === "heading" && parent.line !== "heading") separate("\n\n");
    else separateAt(name, parent);
  }

  function separateAt(name: string, { line }: Scope): void {
    if (name === "br") separate(line === "heading" || line === "row" ? " " : "\n");
    else if (/^(?:ul|ol|table)$/.test(name)) separate(line ? "\n" : "\n\n");
    else if (blockTag.test(name)) separate(line ? " " : "\n\n");
  }

  await parseMarkup(html, {
    onopentag(name, attributes) {
      const parent = scopes.at(-1) ?? page;
      const isMain = name === "main" || attributes.role === "main";
      const around = { inArticle: parent.inArticle, inHeading: parent.line === "heading", panels };
      const scope: Scope = {
        name,
        dropped: parent.dropped || isBoilerplate(name, attributes, around),
        inMain: parent.inMain || isMain,
        inArticle: parent.inArticle || isMain || name === "article" || name === "section",
        line: parent.line,
        inCode: parent.inCode || name === "pre",
        count: 0,
      };
      scopes.push(scope);
      if (scope.dropped) return;
      if (attributes["aria-controls"]) panels.add(attributes["aria-controls"]);
      open(scope, parent);
    },
    ontext(text) {
      const scope = scopes.at(-1) ?? page;
      if (scope.dropped || (scope.name === "a" && permalinkMark.test(text))) return;
      if (scope.name === "title") found.title += text;
      else if (scope.inCode) write(text, scope);
      else {
        if (/^\s/.test(text)) separate(" ");
        if (text.trim()) write(text.trim().replace(/\s+/g, " "), scope);
        if (/\s$/.test(text)) separate(" ");
      }
    },
    onclosetag() {
      const scope = scopes.pop();
      if (scope && !scope.dropped) close(scope, scopes.at(-1) ?? page);
    },
  });
  return {
    text: (found.main || found.all).replace(emptyRow, "").replace(/\n{3,}/g, "\n\n"),
    fallbackTitle: found.title,
  };
}
