import type { DraftEvent } from "../../../api/messages.js";
import type { Json } from "../../../protocol/json.js";
import type { TurnEvent } from "../../../protocol/turn-event.js";
import type { Store } from "../../../store/store.js";
import { conversationTopic } from "../change.js";
import type { QueuedTurn } from "./queue.js";

/** A stretch of a draft's lines, starting at `offset`. */
export type Piece = [turnId: string, attempt: number, offset: number, text: string];

/** At three bytes a character, this fits one message of the feed. */
const PIECE_CHARACTERS = 2000;

/** A turn's events as they happen, one JSON text a line, sent to every server in order. */
export class Draft {
  readonly events: TurnEvent[] = [];
  lines = "";
  /** Events that are for webhooks alone, and so stay out of the lines. */
  keptFromPage: ReadonlySet<string> = new Set();
  readonly #store: Store;
  readonly #turn: QueuedTurn;
  #unsent = "";
  #sending?: Promise<void>;

  constructor(store: Store, turn: QueuedTurn) {
    this.#store = store;
    this.#turn = turn;
    this.#write({ type: "turn_started", turn_id: turn.id });
  }

  add(event: TurnEvent): void {
    this.events.push(event);
    if (event.type !== "event" || !this.keptFromPage.has(event.name)) this.#write(event);
  }

  /** Resolves when all that was added has left. */
  async sent(): Promise<void> {
    await this.#sending;
  }

  #write(event: DraftEvent): void {
    const line = `${JSON.stringify(event)}\n`;
    this.lines += line;
    this.#unsent += line;
    this.#sending ??= this.#send();
  }

  /** One piece at a time keeps their order, and what gathers meanwhile goes as one. */
  async #send(): Promise<void> {
    const { db, feed } = this.#store;
    const { id, conversation_id, attempt } = this.#turn;
    while (this.#unsent) {
      const text = this.#unsent.slice(0, PIECE_CHARACTERS);
      const piece: Piece = [id, attempt, this.lines.length - this.#unsent.length, text];
      this.#unsent = this.#unsent.slice(text.length);
      // A reader that misses a piece gets the rest from the stored turn.
      await feed.publish(db, conversationTopic(conversation_id), piece).catch(() => {});
    }
    this.#sending = undefined;
  }
}

/** Puts pieces together again. After a gap it gives nothing more of that attempt, until the gap is filled. */
export class DraftReader {
  #turnId = "";
  #attempt = 0;
  #offset = 0;
  #partLine = "";

  read(data: Json): DraftEvent[] {
    const [turnId, attempt, offset, text] = data as Piece;
    if (turnId !== this.#turnId || attempt !== this.#attempt) {
      if (offset > 0) return [];
      [this.#turnId, this.#attempt, this.#offset, this.#partLine] = [turnId, attempt, 0, ""];
    }
    if (offset > this.#offset) return [];
    const fresh = text.slice(this.#offset - offset);
    this.#offset += fresh.length;
    const lines = (this.#partLine + fresh).split("\n");
    this.#partLine = lines.pop() ?? "";
    return lines.map((line) => JSON.parse(line));
  }
}
