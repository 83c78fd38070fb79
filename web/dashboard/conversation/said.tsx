import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { Said } from "../../../src/api/messages.js";
import { CardView, Markdown } from "../kit/rendered.js";

/** What the assistant or a member said, as the widget shows it. */
export function SaidView({ said }: { said: Said }): ReactNode {
  const { card, citations = [] } = said;
  const text = (card ? said.text_beside_card : undefined) ?? said.text;
  return (
    <>
      {card && <CardView card={card} />}
      {text && (
        <div className="bubble" dir="auto">
          <Markdown text={text} />
        </div>
      )}
      {citations.length > 0 && (
        <p className="citations hint">
          <BookOpen aria-label="Sources" />
          {[...new Set(citations.map(({ title }) => title))].join(" · ")}
        </p>
      )}
    </>
  );
}
