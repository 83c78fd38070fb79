import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Card } from "../../../src/protocol/card.js";
import { renderCard } from "../../card/card.js";
import { renderMarkdown } from "../../card/markdown.js";

function Rendered<Value>({ value, render }: { value: Value; render(value: Value): HTMLElement }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(render(value)), [value, render]);
  return <div ref={host} className="rendered" />;
}

/** A card as the widget draws it. */
export function CardView({ card }: { card: Card }): ReactNode {
  return <Rendered value={card} render={renderCard} />;
}

/** A reply as the widget draws it: no raw HTML, and no remote images. */
export function Markdown({ text }: { text: string }): ReactNode {
  return <Rendered value={text} render={renderMarkdown} />;
}
