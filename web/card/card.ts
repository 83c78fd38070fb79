import type { Card, CardItem } from "../../src/protocol/card.js";
import { safeUrl } from "../../src/protocol/safe-url.js";
import { type Child, element, link } from "./element.js";

/** Styled by `card.css`. `partialNote` is shown under a card whose response was cut short. */
export function renderCard(card: Card, partialNote = "Only part of the result"): HTMLElement {
  const { title, subtitle, metric, badges = [], items = [] } = card;
  const figure =
    metric && element("div", { class: "sb-metric" }, text("figure", metric.value), text("note", metric.label));
  const head = row("sb-head", card, names(title, subtitle), figure);
  return element(
    "div",
    { class: "sb-card" },
    head,
    badges.length > 0 && element("div", { class: "sb-badges" }, ...badges.map((badge) => text("badge", badge))),
    items.length > 0 && element("ul", {}, ...items.map(item)),
    card.partial && element("div", { class: "sb-partial" }, partialNote),
  );
}

function item(entry: CardItem): HTMLElement {
  const { title, subtitle, value, badge } = entry;
  const facts = (value || badge) && element("div", { class: "sb-facts" }, text("value", value), text("badge", badge));
  return element("li", {}, row("sb-item", entry, names(title, subtitle), facts));
}

/** All of a row is its link. */
function row(className: string, entry: CardItem, ...content: Child[]): HTMLElement {
  const href = safeUrl(entry.link);
  const children = [picture(entry.image), ...content];
  const made = href ? link(href, className, ...children) : element("div", { class: className }, ...children);
  if (href && !made.textContent) made.append(new URL(href).host);
  return made;
}

function names(title?: string, subtitle?: string): HTMLElement {
  return element("div", { class: "sb-names" }, text("title", title), text("note", subtitle));
}

function text(kind: string, value?: string): Child {
  return value && element("div", { class: `sb-${kind}` }, element("bdi", {}, value));
}

function picture(address?: string): Child {
  const src = safeUrl(address);
  if (!src) return undefined;
  const image = element("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer", src });
  image.onerror = () => image.remove();
  return image;
}
