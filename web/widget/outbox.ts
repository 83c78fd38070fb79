import type { ReplyEvent, VisitorMessage } from "../../src/api/messages.js";
import type { Connection } from "./connection.js";
import { strings } from "./embed.js";
import { report } from "./host-events.js";
import { randomHex } from "./memory.js";
import type { Panel } from "./panel.js";
import { persist, stream } from "./requests.js";

const TRIES_TO_SEND = 3;
const TRIES_TO_READ = 8;

/** Sends what the visitor does, in order. Every message has an id, so that sending it again adds nothing. */
export class Outbox {
  readonly #panel: Panel;
  readonly #connection: Connection;
  #stop = new AbortController();
  #last: Promise<unknown> = Promise.resolve();
  /** It is back in the box, though the server may have it all the same. */
  #unsent?: { id: string; text: string };

  constructor(panel: Panel, connection: Connection) {
    this.#panel = panel;
    this.#connection = connection;
    const { composer, form, transcript } = panel;
    composer.onSend = (text) => this.#say(text);
    form.onSubmit = (text) => this.#send({ id: randomHex(12), text });
    transcript.onPick = (label, byTouch) => {
      // The button goes, so the focus has to move. In the box, it would raise a phone's keyboard.
      (byTouch ? transcript.element : composer.box).focus();
      this.#say(label);
    };
    transcript.onAnswer = (id, approved) => {
      composer.box.focus();
      return this.#send({ confirm: { id, approved } });
    };
    connection.onMessage = ({ id }) => {
      const { value } = composer.box;
      if (id !== this.#unsent?.id) return;
      if (value.startsWith(this.#unsent.text)) composer.set(value.slice(this.#unsent.text.length).trim());
      this.#unsent = undefined;
    };
  }

  /** Nothing that one person wrote is sent, or shown, as the next. */
  clear(): void {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#unsent = undefined;
    this.#panel.composer.set("");
    this.#panel.transcript.clear();
  }

  #say(text: string): void {
    const message = text === this.#unsent?.text ? this.#unsent : { id: randomHex(12), text };
    this.#unsent = undefined;
    this.#panel.transcript.foresee(message.id, text);
    void this.#send(message, (error) => {
      // If it is no longer waiting, it came back as a stored message meanwhile.
      if (!this.#panel.transcript.withdraw(message.id)) return;
      this.#unsent = message;
      this.#panel.composer.putBack(text, error);
    });
  }

  /** Resolves to whether the server has it. Its reply goes on arriving after that. */
  #send(
    message: VisitorMessage,
    onFailure = (error: string) => this.#panel.composer.putBack("", error),
  ): Promise<boolean> {
    const { signal } = this.#stop;
    const { transcript } = this.#panel;
    const before = this.#last;
    const draft = transcript.beginDraft();
    let isSent = false;
    let isDone = false;
    const onEvent = (event: ReplyEvent): void => {
      if (event.type === "error") return;
      if (event.type !== "done") draft.apply(event);
      else isDone = true;
      transcript.endTurn(
        event.type === "done" && !event.reply.text && !event.reply.card ? event.reply.turn_id : undefined,
      );
    };

    const sending = new Promise<boolean>((resolve) => {
      const onAccepted = ({ status }: Response): void => {
        if (!isSent) this.#connection.ensure();
        isSent = true;
        isDone = status === 204;
        resolve(true);
      };
      void before.then(async () => {
        const refusal = await persist(
          () => stream("messages", message, signal, onEvent, onAccepted),
          (tries) => isDone || signal.aborted || tries >= (isSent ? TRIES_TO_READ : TRIES_TO_SEND),
        );
        if (!isDone || !draft.turnId) transcript.dropDraft(draft);
        if (!isSent && !signal.aborted) onFailure(refusal?.status === 429 ? strings.tooFast : strings.notSent);
        if (refusal?.status === 401) this.#connection.dropToken(refusal);
        else if (refusal) report(refusal);
        resolve(isSent);
      });
    });
    this.#last = sending;
    return sending;
  }
}
