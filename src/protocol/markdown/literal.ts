import { parseMarkdown } from "./blocks.js";
import type { Part } from "./inline.js";

/** Markdown that shows a line exactly as it is. It adds backslashes only if it must, since some callers show the source. */
export function literally(line: string): string {
  return textOf(parseMarkdown(line)) === line ? line : line.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

function textOf(parts: Part[]): string {
  return parts.map((part) => (typeof part === "string" ? part : textOf(part.parts))).join("");
}
