import type { Card, CardItem } from "../../protocol/card.js";
import { parseMarkdown } from "../../protocol/markdown/blocks.js";
import type { Part } from "../../protocol/markdown/inline.js";
import { safeUrl } from "../../protocol/safe-url.js";
import type { Outgoing } from "../adapter.js";

/** Mail programs drop style sheets, so each element carries its own. */
const PAGE = "font-family:system-ui,sans-serif;font-size:15px;line-height:1.5";
const CARD = "width:100%;max-width:480px;margin:16px 0;border:1px solid #d4d4d8;border-radius:8px";
const MUTED = "color:#52525b";
const BADGE = "padding:2px 8px;border-radius:10px;background:#f4f4f5;color:#18181b;font-size:13px";

/** A message with its card and its sources. A question stays at the end. */
export function messageHtml({ text, card, citations = [], sourceLabel, approval, choices }: Outgoing): string {
  const words = parseMarkdown(text).map(draw).join("");
  const shown = card ? cardHtml(card) : "";
  const sources = citations
    .filter(({ url }) => url || sourceLabel)
    .map(({ title, url }) => element("div", linked(url ? title : `${sourceLabel}: ${title}`, url)))
    .join("");
  const body = approval || choices ? shown + sources + words : words + shown + sources;
  return `<!doctype html><html><body><div dir="auto" style="${PAGE}">${body}</div></body></html>`;
}

function draw(part: Part): string {
  if (typeof part === "string") return escaped(part).replaceAll("\n", "<br>");
  const { tag, parts, href, start } = part;
  return tag === "hr" ? "<hr>" : element(tag, parts.map(draw).join(""), { href, start: start?.toString() });
}

function cardHtml({ title, subtitle, link, image, metric, badges = [], items = [] }: Card): string {
  const picture = safeUrl(image);
  const head = [
    picture && `<img src="${escaped(picture)}" alt="" style="max-width:100%;max-height:160px">`,
    element("div", element("strong", linked(title, link))),
    subtitle && element("div", escaped(subtitle), { style: MUTED }),
    metric?.label && element("div", escaped(metric.label), { style: MUTED }),
    metric && element("div", escaped(metric.value), { style: "font-size:22px" }),
    badges.map((badge) => element("span", escaped(badge), { style: BADGE })).join(" "),
  ];
  const rows = [element("td", head.filter(Boolean).join(""), { colspan: "2" }), ...items.map(itemCells)];
  const table = rows.map((cells) => element("tr", cells)).join("");
  return element("table", table, { role: "presentation", cellpadding: "12", cellspacing: "0", style: CARD });
}

function itemCells({ title = "", subtitle, value = "", badge, link }: CardItem): string {
  const style = "border-top:1px solid #e4e4e7";
  const about = linked(title, link) + (subtitle ? element("div", escaped(subtitle), { style: MUTED }) : "");
  const facts = escaped(value) + (badge ? element("div", element("span", escaped(badge), { style: BADGE })) : "");
  return element("td", about, { style }) + element("td", facts, { style, align: "right" });
}

function linked(label: string, url: string | undefined): string {
  const href = safeUrl(url);
  return href ? element("a", escaped(label || href), { href }) : escaped(label);
}

function element(tag: string, html: string, attributes: Record<string, string | undefined> = {}): string {
  const written = Object.entries(attributes).map(([name, value]) => (value ? ` ${name}="${escaped(value)}"` : ""));
  return `<${tag}${written.join("")}>${html}</${tag}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
