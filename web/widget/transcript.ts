import type { Message } from "../../src/api/messages.js";
import { endsChoices } from "../../src/protocol/open-choices.js";
import type { Choice } from "../../src/protocol/turn-event.js";
import { element } from "../card/element.js";
import { approvalButtons, choiceButtons } from "./buttons.js";
import { Draft } from "./draft.js";
import { drawMessage } from "./message.js";

/** Within this of the end, the view follows what arrives. */
const NEAR_END_PX = 60;

/** What has been said. Only stored messages are in its live region, so a screen reader reads each once and whole. */
export class Transcript {
  /** Resolves to whether the answer reached the server. */
  onAnswer?: (id: string, approved: boolean) => Promise<boolean>;
  onPick?: (label: string, byTouch: boolean) => void;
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
  #choices?: HTMLElement;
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
    const { id, role, turn_id, follow_up, choices, confirmation, cancels } = message;
    const drawn = this.#stored.appendChild(drawMessage(message));
    if (endsChoices(message)) this.#choices?.remove();
    this.withdraw(id);
    if (role !== "assistant" || confirmation || cancels) this.#approval?.remove();
    if (role === "assistant" && turn_id && !follow_up) this.endTurn(turn_id);
    if (choices) this.#offer(choices, drawn);
    if (confirmation)
      this.#approval = drawn.appendChild(approvalButtons((yes) => this.onAnswer?.(confirmation.id, yes)));
  }

  /** Offers first questions, for a conversation that has no message yet. */
  suggest(questions: string[]): void {
    const choices = questions.map((label) => ({ label }));
    this.#choices?.remove();
    if (choices.length > 0) this.#offer(choices, this.#stored);
  }

  /** Removes the buttons of an approval and of choices. */
  closeButtons(): void {
    this.#choices?.remove();
    this.#approval?.remove();
  }

  /** Shows the visitor's message before the server has it. */
  foresee(id: string, text: string): void {
    this.#unstored.set(id, this.#pending.appendChild(drawMessage({ role: "user", text })));
    this.#follows = true;
    this.#reflectSending();
  }

  /** Gives whether it was still waiting to be stored. */
  withdraw(id: string): boolean {
    this.#unstored.get(id)?.remove();
    const was = this.#unstored.delete(id);
    this.#reflectSending();
    return was;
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

  #offer(choices: Choice[], within: HTMLElement): void {
    this.#choices = within.appendChild(choiceButtons(choices, (label, byTouch) => this.onPick?.(label, byTouch)));
    this.#reflectSending();
  }

  /** Choices go as soon as a message is on its way, and come back if it could not be sent. */
  #reflectSending(): void {
    if (this.#choices) this.#choices.hidden = this.#unstored.size > 0;
  }
}
