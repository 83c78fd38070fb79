import type { Card, CardItem } from "../protocol/card.js";
import { paint } from "./terminal.js";

/** A card with a rule down its left side, which stays straight whatever the width of the characters in it. */
export function drawCard(card: Card): string {
  const { title, subtitle, metric, badges = [], items = [], link, partial } = card;
  const width = Math.min(32, Math.max(0, ...items.map((item) => oneLine(item.title).length)));
  const lines = [
    subtitle && oneLine(subtitle),
    metric &&
      [metric.label && `${oneLine(metric.label)}:`, paint("bold", oneLine(metric.value))].filter(Boolean).join(" "),
    badges.map(drawBadge).join(" "),
    ...items.map((item) => drawItem(item, width)),
    link && paint("dim", oneLine(link)),
    partial && paint("yellow", "The response was cut short, so this may not be all."),
  ].filter(Boolean);
  const rule = (piece: string): string => paint("green", piece);
  return [
    `${rule("╭─")} ${paint("bold", oneLine(title))}`,
    ...lines.map((line) => `${rule("│")}  ${line}`),
    rule("╰─"),
  ].join("\n");
}

function drawItem({ title, value, badge, subtitle, link }: CardItem, width: number): string {
  const remarks = [subtitle, link].flatMap((text) => (text ? paint("dim", oneLine(text)) : []));
  const facts = [...(value ? [oneLine(value)] : []), ...(badge ? [drawBadge(badge)] : [])];
  return [`• ${oneLine(title).padEnd(width)}`, ...facts, ...remarks].join("  ").trimEnd();
}

function drawBadge(badge: string): string {
  return paint("cyan", `[${oneLine(badge)}]`);
}

/** A line break in a value would let it pass for something outside the card. */
export function oneLine(text = ""): string {
  return text.replace(/\s+/g, " ").trim();
}
