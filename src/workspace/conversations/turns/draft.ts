import type { DraftEvent } from "../../../api/messages.js";
import type { Json } from "../../../protocol/json.js";
import type { TurnEvent } from "../../../protocol/turn-event.js";
import { withoutWithdrawn } from "../../../protocol/turn-text.js";
import type { Store } from "../../../store/store.js";
import { conversationTopic } from "../change.js";
import type { QueuedTurn } from "./queue.js";
import type { StoredTurn } from "./stored-turn.js";

/** A stretch of a draft's lines, starting at `offset`. */
export type Piece = [turnId: string, attempt: number, offset: number, text: string];

/** At three bytes a character, this fits one message of the feed. */
const PIECE_CHARACTERS = 2000;

const lineOf = (event: DraftEvent): string => `${JSON.stringify(event)}\n`;

function lengthOf(events: DraftEvent[]): number {
  return events.reduce((sum, event) => sum + (event.type === "text" ? event.text.length : 0), 0);
}

/** A turn's events as they happen, one JSON text a line, sent to every server in order. */
export class Draft {
  /** Events that are for webhooks alone, and so stay out of the lines. */
  keptFromPage: ReadonlySet<string> = new Set();
  readonly #store: Store;
  readonly #turn: QueuedTurn;
  readonly #isLive: boolean;
  readonly #added: TurnEvent[] = [];
  #written = 0;
  #unsent = "";
  #sending?: Promise<void>;

  /** A turn that nobody is waiting for is not `isLive`: only its stored message is seen. */
  constructor(store: Store, turn: QueuedTurn, isLive = true) {
    this.#store = store;
    this.#turn = turn;
    this.#isLive = isLive;
    this.#write({ type: "turn_started", turn_id: turn.id });
  }

  add(event: TurnEvent): void {
    this.#added.push(event);
    if (this.#isForPage(event)) this.#write(event);
  }

  replaceText(text: string): void {
    this.add({ type: "text_withdrawn", length: lengthOf(this.events) });
    this.add({ type: "text", text });
  }

  /** The events so far, without any text that was withdrawn. */
  get events(): TurnEvent[] {
    return withoutWithdrawn(this.#added);
  }

  /** The lines to store with the finished turn. A turn that was not allowed to speak keeps none of its text or choices. */
  storedLines(spoke: boolean): string {
    const isSaid = ({ type }: TurnEvent): boolean => type === "text" || type === "choices";
    const events = this.events.filter((event) => this.#isForPage(event) && (spoke || !isSaid(event)));
    return [{ type: "turn_started", turn_id: this.#turn.id } as const, ...events].map(lineOf).join("");
  }

  /** Resolves when all that was added has left. */
  async sent(): Promise<void> {
    await this.#sending;
  }

  #isForPage(event: TurnEvent): boolean {
    return event.type !== "event" || !this.keptFromPage.has(event.name);
  }

  #write(event: DraftEvent): void {
    if (!this.#isLive) return;
    const line = lineOf(event);
    this.#written += line.length;
    this.#unsent += line;
    this.#sending ??= this.#send();
  }

  /** One piece at a time keeps their order, and what gathers meanwhile goes as one. */
  async #send(): Promise<void> {
    const { db, feed } = this.#store;
    const { id, conversation_id, attempt } = this.#turn;
    while (this.#unsent) {
      const text = this.#unsent.slice(0, PIECE_CHARACTERS);
      const piece: Piece = [id, attempt, this.#written - this.#unsent.length, text];
      this.#unsent = this.#unsent.slice(text.length);
      // A reader that misses a piece gets the rest from the stored turn.
      await feed.publish(db, conversationTopic(conversation_id), piece).catch(() => {});
    }
    this.#sending = undefined;
  }
}

/** Puts pieces together again. After a gap it gives nothing more of that attempt. */
export class DraftReader {
  #turnId = "";
  #attempt = 0;
  #offset = 0;
  #partLine = "";
  #given: DraftEvent[] = [];

  read(data: Json): DraftEvent[] {
    const [turnId, attempt, offset, text] = data as Piece;
    if (turnId !== this.#turnId || attempt !== this.#attempt) {
      if (offset > 0) return [];
      [this.#turnId, this.#attempt, this.#offset, this.#partLine, this.#given] = [turnId, attempt, 0, "", []];
    }
    if (offset !== this.#offset) return [];
    this.#offset += text.length;
    const lines = (this.#partLine + text).split("\n");
    this.#partLine = lines.pop() ?? "";
    const events = lines.map((line): DraftEvent => JSON.parse(line));
    this.#given.push(...events);
    return events;
  }

  /** The events that take a client from what `read` has given it to the stored turn. */
  finish({ id, attempt, events }: Pick<StoredTurn, "id" | "attempt" | "events">): DraftEvent[] {
    const stored = events.split("\n").slice(0, -1);
    const isSameAttempt = id === this.#turnId && attempt === this.#attempt;
    const given = isSameAttempt ? withoutWithdrawn(this.#given) : [];
    let same = 0;
    while (same < given.length && JSON.stringify(given[same]) === stored[same]) same++;
    // Where the two differ, text was withdrawn in a piece that never came. The other events stand, and are not repeated.
    const extra = given.slice(same);
    const length = lengthOf(extra);
    let repeats = extra.filter(({ type }) => type !== "text").length;
    const rest = stored.slice(same).map((line): DraftEvent => JSON.parse(line));
    const missed = rest.filter(({ type }) => type === "text" || repeats-- <= 0);
    return length > 0 ? [{ type: "text_withdrawn", length }, ...missed] : missed;
  }
}
