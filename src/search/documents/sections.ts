import { isHeadRule } from "./table.js";

/** What stands under one heading of a Markdown text, up to the next. */
export interface Section {
  /** From the outermost heading to the section's own. */
  headings: string[];
  /** Paragraphs, lists, tables and code blocks. */
  blocks: string[];
}

type Part = { level: number; heading: string } | { block: string };

const fenceMark = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const hashHeading = /^ {0,3}(#{1,6})[ \t]+(\S.*)/;
const rule = /^ {0,3}(?:={3,}|-{3,}|\*{3,})$/;
const link = /(!?)\[([^[\]\n]*)\]\(([^()\s[]*)(?: "[^"\n]*")?\)/g;
/** Code, which stays as it is, or the HTML that Markdown files use for questions that fold. */
const foldedAnswers =
  /```[\s\S]*?```|`[^`\n]*`|<(summary|dt)\b[^<>]{0,200}>([\s\S]{0,400}?)<\/\1>|<\/?(?:details|dl|dd)\b[^<>]{0,200}>/gi;

export function* sectionsOf(markdown: string): Generator<Section> {
  let path: { level: number; heading: string }[] = [];
  let blocks: string[] = [];
  // A heading with nothing under it is a statement in itself: "Free returns for 30 days".
  const close = (nextLevel: number): Section[] => {
    const headings = path.map(({ heading }) => heading);
    if (blocks.length > 0) return [{ headings, blocks }];
    return nextLevel <= (path.at(-1)?.level ?? 0) ? [{ headings, blocks: headings.slice(-1) }] : [];
  };
  for (const part of partsOf(markdown)) {
    if ("block" in part) {
      blocks.push(part.block);
      continue;
    }
    yield* close(part.level);
    path = [...path.filter(({ level }) => level < part.level), part];
    blocks = [];
  }
  yield* close(1);
}

function* partsOf(markdown: string): Generator<Part> {
  let lines: string[] = [];
  let fence: string | undefined;
  let inComment = false;
  const flush = (): Part[] => {
    const block = lines.join("\n").trim();
    lines = [];
    return block ? [{ block }] : [];
  };

  const all = markdown
    .trimStart()
    .replace(foldedAnswers, unfold)
    .split(/\r\n?|\n/);
  // A comment that nothing closes is text, or it would swallow the rest of the document.
  const lastCommentEnd = all.findLastIndex((line) => line.includes("-->"));
  for (const [number, raw] of all.entries()) {
    if (fence) {
      lines.push(raw.trimEnd());
      if (!raw.trim().startsWith(fence)) continue;
      fence = undefined;
      yield* flush();
      continue;
    }
    // What the owner commented out is not published, so no visitor may be shown it.
    let line = raw;
    if (number <= lastCommentEnd) [line, inComment] = withoutComments(raw, inComment);
    line = line.replaceAll("\u00A0", " ").replace(link, plainLink).trimEnd();
    fence = fenceMark.exec(line)?.[1];
    const [, hashes, heading] = hashHeading.exec(line) ?? [];
    if (hashes && heading) {
      yield* flush();
      yield headingPart(hashes.length, heading);
    } else if (rule.test(line) && lines.length === 1 && !line.includes("*")) {
      yield headingPart(line.includes("=") ? 1 : 2, lines.pop() as string);
    } else if (lines.length > 1 && isHeadRule(line) && lines.at(-1)?.includes("|")) {
      // A table may start right under a line of text.
      const head = lines.pop() as string;
      yield* flush();
      lines.push(head, line);
    } else {
      if (fence || !line || rule.test(line)) yield* flush();
      if (line && !rule.test(line)) lines.push(line);
    }
  }
  yield* flush();
}

function unfold(found: string, tag?: string, inner = ""): string {
  if (found.startsWith("`")) return found;
  const words = inner
    .replace(/<[^<>]*>|\*\*/g, "")
    .replace(/\s+/g, " ")
    .trim();
  if (!tag || !words) return "\n\n";
  return tag.toLowerCase() === "dt" ? `\n\n**${words}**\n\n` : `\n\n###### ${words}\n\n`;
}

function withoutComments(line: string, startsInside: boolean): [string, boolean] {
  if (!startsInside && !line.includes("<!--")) return [line, false];
  let inside = startsInside;
  let kept = "";
  for (const piece of line.split(/(`<!--|<!--|-->)/)) {
    if (inside) inside = piece !== "-->";
    else if (piece === "<!--") inside = true;
    else kept += piece;
  }
  return [kept, inside];
}

/** A relative address means nothing in a conversation, and an image is only worth its description. */
function plainLink(_whole: string, image: string, label: string, address: string): string {
  if (image || !/^(?:https?|mailto|tel):/i.test(address)) return label;
  const shown = address.replace(/^(?:mailto|tel):([^?]*).*/i, "$1");
  return label.replace(/\/$/, "") === shown.replace(/\/$/, "") ? label : `${label} (${shown})`;
}

/** A paragraph that is only set in large type stays a paragraph. */
function headingPart(level: number, text: string): Part {
  if (text.length > 200) return { block: text };
  const words = text.replace(/\*\*|`/g, "");
  return { level, heading: words.replace(/ (?:#+|\{#[\w-]+\})$/, "").trim() };
}
