import type { ConversationStatus } from "../../src/api/conversations.js";
import type { Message } from "../../src/api/messages.js";
import type { Welcome, WidgetEvent } from "../../src/api/widget.js";
import { identity } from "./context.js";
import type { Draft } from "./draft.js";
import { chosenLanguage, strings } from "./embed.js";
import { emit, report } from "./host-events.js";
import type { Panel } from "./panel.js";
import { backOff, Refusal, stream } from "./requests.js";

/** Keeps the panel in step with the server, and takes up again from the last message that it has. */
export class Connection {
  welcome?: Welcome;
  onMessage?: (message: Message) => void;
  readonly #panel: Panel;
  #stop = new AbortController();
  #seq = 0;
  /** Messages up to this one are history, and their events have been fired before. */
  #liveAfter?: number;
  #draft?: Draft;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  stop(): void {
    this.#stop.abort();
  }

  /** For another identity, whose conversation will be history to this page. */
  forget(): void {
    this.#liveAfter = undefined;
    if (this.welcome) this.welcome.conversation = null;
    this.#panel.clearConversation();
  }

  /** A stream is open only once there is a conversation. */
  ensure(): void {
    if (!this.welcome?.conversation) void this.follow();
  }

  async follow(): Promise<void> {
    this.stop();
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    for (let failures = 0; !signal.aborted; await backOff(failures++)) {
      const conversation = this.welcome?.conversation;
      try {
        await stream<WidgetEvent>(
          "stream",
          {
            locale: chosenLanguage || navigator.language,
            ...(conversation && { seen: { conversation, seq: this.#seq } }),
          },
          signal,
          (event) => {
            if (event.type === "status") failures = 0;
            this.#take(event);
          },
        );
        if (this.welcome?.follows === false) return;
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof Refusal) || error.status === 429) this.#panel.status.textContent = strings.reconnecting;
        else if (error.status === 401) return this.dropToken(error);
        else return report(error);
      }
    }
  }

  /** The visitor is anonymous until the page hands over another token. */
  dropToken(refusal: Refusal): void {
    report(refusal);
    identity.token = undefined;
    void this.follow();
    emit("widget.token_refused");
  }

  #take(event: WidgetEvent): void {
    const { transcript, form } = this.#panel;
    if (event.type === "welcome") this.#begin(event);
    else if (event.type === "asked") form.show(event.asked);
    else if (event.type === "status") this.#showStatus(event.status);
    else if (event.type === "message") this.#add(event.message);
    else if (event.type === "turn_silent") this.#endTurn(event.turn_id);
    else if (event.type !== "deleted") {
      this.#draft ??= transcript.beginDraft();
      this.#draft.apply(event);
      transcript.endTurn();
    }
  }

  #begin(welcome: Welcome): void {
    const panel = this.#panel;
    const isSame = welcome.conversation !== null && welcome.conversation === this.welcome?.conversation;
    this.welcome = welcome;
    if (!isSame) {
      this.#seq = 0;
      this.#liveAfter &&= 0;
      panel.clearConversation();
      if (welcome.last_seq === 0) panel.transcript.suggest(welcome.suggested_questions);
    }
    panel.transcript.dropDraft(this.#draft);
    this.#draft = welcome.answering && this.#liveAfter === undefined ? panel.transcript.beginDraft() : undefined;
    this.#liveAfter ??= welcome.last_seq;
    panel.transcript.showEarlier(welcome.earlier);
    panel.composer.longest = welcome.longest_message;
    panel.showSignedIn(welcome.signed_in);
    panel.restart.hidden = !welcome.conversation;
    this.#showStatus("open");
    panel.show(welcome.look);
  }

  #add(message: Message): void {
    const { seq, role, turn_id, follow_up, events = [] } = message;
    this.#seq = seq;
    this.#panel.transcript.add(message);
    this.#panel.notice(message);
    this.onMessage?.(message);
    if (seq <= (this.#liveAfter ?? 0)) return;
    if (role === "assistant" && turn_id && !follow_up) this.#endTurn(turn_id);
    for (const { name, data } of events) emit(name, data);
  }

  #endTurn(turnId: string): void {
    if (this.#draft) this.#draft.turnId ??= turnId;
    this.#panel.transcript.endTurn(turnId);
  }

  #showStatus(status: ConversationStatus): void {
    if (status !== "open") this.#panel.transcript.closeButtons();
    const text = status === "waiting" || status === "taken" ? strings[status] : strings.subtitle;
    if (this.#panel.status.textContent !== text) this.#panel.status.textContent = text;
  }
}
