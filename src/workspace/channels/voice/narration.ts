import type { ConversationStatus } from "../../../api/conversations.js";
import type { ConversationEvent } from "../../../api/messages.js";
import type { Speaker } from "../../../channels/voice/speaker.js";
import { changeConversation } from "../../conversations/change.js";
import { followConversation } from "../../conversations/live/follow.js";
import { HIDDEN } from "../../conversations/verification/read-answer.js";
import type { Services } from "../../services.js";
import { takeOwed } from "./owed.js";

export interface Audience {
  speaker: Speaker;
  inOrder(step: () => unknown): void;
  /** The caller has asked for a person. */
  onWaiting(): void;
  /** The conversation is gone, or cannot be read. */
  onLost(): void;
}

/** Follows one conversation, whichever server writes in it, and has it spoken. */
export class Narration {
  readonly id: string;
  readonly #services: Services;
  readonly #audience: Audience;
  #status?: ConversationStatus;
  #isOver = false;
  #unfollow?: () => void;

  constructor(services: Services, id: string, audience: Audience) {
    this.id = id;
    this.#services = services;
    this.#audience = audience;
    followConversation(services.store, id, 0, {
      send: (event) => audience.inOrder(() => this.#isOver || this.#show(event)),
      end: () => this.#isOver || audience.onLost(),
      onClose: (unfollow) => {
        this.#unfollow = unfollow;
      },
    });
  }

  /** Speaks what is owed, up to this message. */
  async catchUp(seq: number = Infinity): Promise<void> {
    const { speaker } = this.#audience;
    if (this.#isOver) return;
    for (const message of await changeConversation(this.#services, this.id, (change) => takeOwed(change, seq))) {
      speaker.message(message);
      // The one line with a masked address says that a code is on its way.
      if (!message.turn_id && message.text.includes(HIDDEN)) speaker.line("codeKeys");
    }
  }

  stop(): void {
    this.#isOver = true;
    this.#unfollow?.();
    this.#audience.speaker.dropDraft();
  }

  async #show(event: ConversationEvent): Promise<void> {
    const { speaker, onWaiting } = this.#audience;
    if (event.type === "message") {
      if (event.message.role !== "user") await this.catchUp(event.message.seq);
    } else if (event.type === "status") {
      this.#status = event.status;
      if (event.status === "waiting") onWaiting();
    } else if (event.type === "turn_silent") {
      speaker.dropDraft();
      if (this.#status === "waiting") speaker.line("hold");
    } else if (event.type !== "deleted" && this.#status !== "closed") speaker.draft(event);
  }
}
