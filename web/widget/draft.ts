import type { DraftEvent } from "../../src/api/messages.js";
import { textAfter } from "../../src/protocol/turn-text.js";
import { renderCard } from "../card/card.js";
import { element } from "../card/element.js";
import { renderMarkdown } from "../card/markdown.js";
import { strings } from "./embed.js";
import { emit } from "./host-events.js";
import { bubble } from "./message.js";

/** A reply while it is written. Its stored message takes its place. */
export class Draft {
  turnId?: string;
  readonly #card = element("div", { class: "slot" });
  readonly #words = element("div", { class: "slot" });
  readonly #doing = element("span", { role: "status" });
  readonly #dots = element(
    "span",
    { class: "dots", role: "img", "aria-label": strings.working },
    element("i"),
    element("i"),
    element("i"),
  );
  readonly #progress = element("div", { class: "progress" }, this.#dots, this.#doing);
  readonly element = element("div", { class: "message assistant" }, this.#card, this.#words, this.#progress);
  #text = "";
  #frame = 0;
  #eventsRead = 0;
  #eventsFired = 0;

  /** After a broken connection the turn is sent again from its start. The page hears of each of its events once. */
  apply(event: DraftEvent): void {
    if (event.type === "turn_started") {
      this.turnId = event.turn_id;
      this.#eventsRead = 0;
      this.#card.replaceChildren();
      this.#write("");
      this.#progress.hidden = false;
      this.#doing.textContent = "";
    } else if (event.type === "text_withdrawn" || (event.type === "text" && !event.repeatsCard)) {
      this.#write(textAfter(this.#text, event));
      this.#progress.hidden = event.type === "text";
    } else if (event.type === "call_started") {
      this.#progress.hidden = false;
      this.#doing.textContent = event.label.replace(/[.…]*$/, "…");
    } else if (event.type === "call_ended") {
      this.#doing.textContent = "";
    } else if (event.type === "card") {
      this.#card.replaceChildren(renderCard(event.card, strings.partial));
    } else if (event.type === "event" && ++this.#eventsRead > this.#eventsFired) {
      this.#eventsFired++;
      emit(event.name, event.data);
    }
  }

  /** However fast the words come, they are parsed once a frame. */
  #write(text: string): void {
    this.#text = text;
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() =>
      this.#words.replaceChildren(...(text.trim() ? [bubble(renderMarkdown(text))] : [])),
    );
  }
}
