import type { Message, Said } from "../../src/api/messages.js";
import { safeUrl } from "../../src/protocol/safe-url.js";
import type { Citation } from "../../src/protocol/turn-event.js";
import { renderCard } from "../card/card.js";
import { element, link } from "../card/element.js";
import { renderMarkdown } from "../card/markdown.js";
import { language, strings } from "./embed.js";
import { icon } from "./icons.js";

type Shown = Said & Pick<Message, "role"> & Partial<Pick<Message, "created_at" | "turn_id">>;

const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

export function drawMessage({
  role,
  text,
  text_beside_card,
  card,
  citations,
  created_at,
  turn_id,
}: Shown): HTMLElement {
  const words = card ? (text_beside_card ?? text) : text;
  const said = words && bubble(role === "user" ? element("div", { dir: "auto" }, words) : renderMarkdown(words));
  const drawn = card && renderCard(card, strings.partial);
  const speaker = { user: strings.you, member: strings.team, assistant: strings.subtitle }[role];
  return element(
    "div",
    { class: `message ${role}`, title: created_at && when.format(new Date(created_at)) },
    element("div", { class: role === "member" ? "speaker" : "unseen" }, speaker),
    // A reply's card arrives before its words. A message that nobody asked for introduces its card.
    ...(turn_id ? [drawn, said] : [said, drawn]),
    citations && drawCitations(citations),
  );
}

export function bubble(content: Node): HTMLElement {
  return element("div", { class: "bubble" }, content);
}

function drawCitations(citations: Citation[]): HTMLElement {
  const sources = citations.map(({ title, url }) => {
    const href = safeUrl(url);
    const content = [icon("source"), element("bdi", {}, title)];
    return href ? link(href, "source", ...content) : element("span", { class: "source" }, ...content);
  });
  return element("div", { class: "sources", role: "group", "aria-label": strings.sources }, ...sources);
}
