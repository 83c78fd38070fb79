import type { Card } from "../protocol/card.js";
import { parseMarkdown } from "../protocol/markdown/blocks.js";
import type { Part } from "../protocol/markdown/inline.js";
import type { Outgoing } from "./adapter.js";

/** What a channel puts on both sides of each kind of text. */
export type Marks = Partial<Record<"strong" | "em" | "del" | "code" | "pre", string>>;

export const PLAIN: Marks = {};

/** A message with its card and its sources, for a channel that shows only text. A question stays at the end. */
export function messageText(message: Outgoing, marks: Marks): string {
  const { text, card, citations = [], sourceLabel, approval, choices } = message;
  const words = render(parseMarkdown(text), marks, "\n\n");
  const shown = card && cardLines(card, marks);
  const sources = citations.filter(({ url }) => (url ? !words.includes(url) : sourceLabel));
  const links = sources
    .map(({ title, url }) => oneLine(url ? `${title}: ${url}` : `${sourceLabel}: ${title}`))
    .join("\n");
  return (approval || choices ? [shown, links, words] : [words, shown, links]).filter(Boolean).join("\n\n");
}

function render(parts: Part[], marks: Marks, between = ""): string {
  return parts.map((part) => (typeof part === "string" ? part : renderElement(part, marks))).join(between);
}

function renderElement({ tag, parts, href, start = 1 }: Exclude<Part, string>, marks: Marks): string {
  switch (tag) {
    case "a": {
      const label = render(parts, marks);
      return URL.parse(label)?.href === href ? label : `${label} (${href})`;
    }
    case "ul":
    case "ol":
      return parts.map((item, at) => `${tag === "ul" ? "-" : `${start + at}.`} ${render([item], marks)}`).join("\n");
    case "li":
      return render(parts, marks, "\n").replaceAll("\n", "\n  ");
    case "blockquote":
      return render(parts, marks, "\n").replace(/^/gm, "> ");
    case "table":
      return render(parts, marks, "\n");
    case "tr":
      return render(parts, marks, " | ");
    case "hr":
      return "—";
    default: {
      const mark = marks[tag as keyof Marks] ?? "";
      return `${mark}${render(parts, marks)}${mark}`;
    }
  }
}

function cardLines({ title, subtitle, metric, badges = [], items = [], link }: Card, { strong = "" }: Marks): string {
  const figure = metric && [metric.label, metric.value].filter(Boolean).join(": ");
  const rows = items.map(
    (item) => `- ${[item.title, item.subtitle, item.value, item.badge, item.link].filter(Boolean).join(" · ")}`,
  );
  const lines = [title && `${strong}${oneLine(title)}${strong}`, subtitle, figure, badges.join(" · "), ...rows, link];
  return lines.flatMap((line) => oneLine(line ?? "") || []).join("\n");
}

/** So that a value from an API cannot pose as a line of ours. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ").trim();
}
