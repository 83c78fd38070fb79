import type { Message } from "../../src/api/messages.js";
import { element } from "../card/element.js";
import { Draft } from "./draft.js";
import { strings } from "./embed.js";
import { drawMessage } from "./message.js";

/** Within this of the end, the view follows what arrives. */
const NEAR_END_PX = 60;

/** What has been said. Only stored messages are in its live region, so a screen reader reads each once and whole. */
export class Transcript {
  /** Resolves to whether the answer reached the server. */
  onAnswer?: (id: string, approved: boolean) => Promise<boolean>;
  readonly #greeting = element("div", { class: "slot" });
  readonly #earlier = element("div", { class: "earlier" });
  readonly #stored = element("div", { class: "stored", role: "log" });
  readonly #pending = element("div", { class: "slot" });
  readonly #content = element("div", { class: "content" }, this.#greeting, this.#earlier, this.#stored, this.#pending);
  readonly element = element("div", { class: "transcript", tabindex: "0" }, this.#content);
  readonly #unstored = new Map<string, HTMLElement>();
  readonly #drafts = new Set<Draft>();
  readonly #answered = new Set<string>();
  #approval?: HTMLElement;
  #earlierIds = "";
  #follows = true;

  constructor(last: HTMLElement) {
    this.#content.append(last);
    const view = this.element;
    let top = 0;
    view.onscroll = () => {
      // Growth alone also leaves the view short of the end, and only scrolling back means that somebody is reading.
      const isNear = view.scrollHeight - view.scrollTop - view.clientHeight < NEAR_END_PX;
      this.#follows = isNear || (this.#follows && view.scrollTop >= top);
      top = view.scrollTop;
    };
    const keepUp = new ResizeObserver(() => this.#follows && view.scrollTo(0, view.scrollHeight));
    keepUp.observe(this.#content);
    keepUp.observe(view);
  }

  greet(text: string): void {
    this.#greeting.replaceChildren(drawMessage({ role: "assistant", text }));
  }

  showEarlier(messages: Message[]): void {
    const ids = messages.map(({ id }) => id).join();
    if (ids !== this.#earlierIds) this.#earlier.replaceChildren(...messages.map(drawMessage));
    this.#earlierIds = ids;
  }

  add(message: Message): void {
    const { id, role, turn_id, follow_up, confirmation, cancels } = message;
    const drawn = this.#stored.appendChild(drawMessage(message));
    this.withdraw(id);
    if (role !== "assistant" || confirmation || cancels) this.closeApproval();
    if (role === "assistant" && turn_id && !follow_up) this.endTurn(turn_id);
    if (confirmation) this.#approval = drawn.appendChild(this.#buttons(confirmation.id));
  }

  /** Removes the buttons of the request for approval. */
  closeApproval(): void {
    this.#approval?.remove();
  }

  /** Shows the visitor's message before the server has it. */
  foresee(id: string, text: string): void {
    this.#unstored.set(id, this.#pending.appendChild(drawMessage({ role: "user", text })));
    this.#follows = true;
  }

  /** Gives whether it was still waiting to be stored. */
  withdraw(id: string): boolean {
    this.#unstored.get(id)?.remove();
    return this.#unstored.delete(id);
  }

  beginDraft(): Draft {
    const draft = new Draft();
    this.#drafts.add(draft);
    this.#pending.append(draft.element);
    return draft;
  }

  dropDraft(draft: Draft | undefined): void {
    draft?.element.remove();
    if (draft) this.#drafts.delete(draft);
  }

  /** A reply and its stored message come on different connections, in either order. */
  endTurn(turnId?: string): void {
    if (turnId) this.#answered.add(turnId);
    for (const draft of this.#drafts) if (this.#answered.has(draft.turnId ?? "")) this.dropDraft(draft);
  }

  clearStored(): void {
    this.#stored.replaceChildren();
  }

  clear(): void {
    this.clearStored();
    this.showEarlier([]);
    this.#pending.replaceChildren();
    this.#unstored.clear();
    this.#drafts.clear();
  }

  #buttons(id: string): HTMLElement {
    const buttons = element("fieldset", { class: "actions" });
    for (const approved of [true, false]) {
      const button = element(
        "button",
        { class: approved ? "primary" : "plain" },
        approved ? strings.approve : strings.cancel,
      );
      buttons.appendChild(button).onclick = async () => {
        const sent = this.onAnswer?.(id, approved);
        buttons.disabled = true;
        buttons.disabled = (await sent) === true;
      };
    }
    return buttons;
  }
}
