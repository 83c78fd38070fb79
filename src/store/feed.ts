import { randomUUID } from "node:crypto";
import { setImmediate as nextLoop } from "node:timers/promises";
import type { Json } from "../protocol/json.js";
import type { Database, Relay } from "./database.js";
import { afterCommit, beforeCommit } from "./transaction.js";

/** Called with nothing when the topic has changed, or may have. */
export type Listener = (data?: Json) => void;

interface Parcel {
  messages: string[];
  sent?: Promise<void>;
}

/** PostgreSQL refuses a notification of 8,000 bytes. */
const MAX_MESSAGE_BYTES = 7900;

/** Tells every process that something changed. Messages can be lost, so listeners read what changed from the tables. */
export class Feed {
  readonly #process = randomUUID();
  readonly #topics = new Map<string, Set<Listener>>();
  readonly #parcels = new WeakMap<Database, Parcel>();
  readonly #send: Relay["send"];
  readonly #onError: (error: unknown) => void;

  constructor(relay: Relay, onError: (error: unknown) => void) {
    this.#send = relay.send;
    this.#onError = onError;
    relay.listen((message) => this.#guarded(() => this.#receive(message)));
  }

  /** In a transaction, it is heard after the commit or not at all. Other processes get `data` only up to 7 kB. */
  async publish(db: Database, topic: string, data?: Json): Promise<void> {
    afterCommit(db, () => this.#emit(topic, data));
    if (!this.#send) return;
    const bare = { from: this.#process, topic };
    const message = JSON.stringify({ ...bare, data });
    const { messages, sent } = this.#parcels.get(db) ?? this.#newParcel(this.#send, db);
    messages.push(Buffer.byteLength(message) > MAX_MESSAGE_BYTES ? JSON.stringify(bare) : message);
    await sent;
  }

  /** Returns the way to stop listening. */
  subscribe(topic: string, listener: Listener): () => void {
    const listeners = this.#topics.get(topic) ?? new Set();
    this.#topics.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#topics.delete(topic);
    };
  }

  /** One statement carries all the messages of a transaction, or else of a round of the event loop. */
  #newParcel(carry: NonNullable<Relay["send"]>, db: Database): Parcel {
    const parcel: Parcel = { messages: [] };
    const send = (): Promise<void> => {
      this.#parcels.delete(db);
      return carry(db, parcel.messages);
    };
    if (!beforeCommit(db, send)) parcel.sent = nextLoop().then(send);
    this.#parcels.set(db, parcel);
    return parcel;
  }

  #receive(message?: string): void {
    if (message === undefined) {
      for (const topic of [...this.#topics.keys()]) this.#emit(topic);
      return;
    }
    const { from, topic, data } = JSON.parse(message);
    if (from !== this.#process) this.#emit(topic, data);
  }

  #emit(topic: string, data?: Json): void {
    for (const listener of [...(this.#topics.get(topic) ?? [])]) this.#guarded(() => listener(data));
  }

  /** One listener's fault must not silence the others, or make a committed transaction look failed. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#onError(error);
    }
  }
}
