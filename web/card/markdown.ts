import { parseMarkdown } from "../../src/protocol/markdown/blocks.js";
import type { Part } from "../../src/protocol/markdown/inline.js";
import { element, link } from "./element.js";

/** Safe for any text: it makes no image, and no element or attribute that the text names. Styled by `card.css`. */
export function renderMarkdown(text: string): HTMLElement {
  return element("div", { class: "sb-markdown", dir: "auto" }, ...parseMarkdown(text).map(draw));
}

function draw(part: Part): Node | string {
  if (typeof part === "string") return part;
  const { tag, href, start } = part;
  const made = href ? link(href, undefined) : element(tag, { start: start?.toString() });
  // What scrolls has to be reachable by keyboard.
  if (tag === "pre" || tag === "table") made.tabIndex = 0;
  for (const inner of part.parts) made.append(draw(inner));
  return made;
}
