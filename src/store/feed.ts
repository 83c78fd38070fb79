import { randomUUID } from "node:crypto";
import type { Json } from "../protocol/json.js";
import type { Database, Relay } from "./database.js";
import { afterCommit } from "./transaction.js";

/** Called with nothing when the topic has changed, or may have. */
export type Listener = (data?: Json) => void;

/** Tells every process that something changed. Messages can be lost, so listeners read what changed from the tables. */
export class Feed {
  readonly #process = randomUUID();
  readonly #topics = new Map<string, Set<Listener>>();
  readonly #relay?: Relay;

  constructor(relay?: Relay) {
    this.#relay = relay;
    relay?.listen((message) => this.#receive(message));
  }

  /** In a transaction, it is heard after the commit or not at all. `data` is for what is never stored, up to 7 kB. */
  async publish(db: Database, topic: string, data?: Json): Promise<void> {
    afterCommit(db, () => this.#emit(topic, data));
    await this.#relay?.send(db, JSON.stringify({ from: this.#process, topic, data }));
  }

  /** Returns the way to stop listening. */
  subscribe(topic: string, listener: Listener): () => void {
    const listeners = this.#topics.get(topic) ?? new Set();
    this.#topics.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#topics.delete(topic);
    };
  }

  #receive(message?: string): void {
    if (message === undefined) {
      for (const topic of this.#topics.keys()) this.#emit(topic);
      return;
    }
    const { from, topic, data } = JSON.parse(message);
    if (from !== this.#process) this.#emit(topic, data);
  }

  #emit(topic: string, data?: Json): void {
    for (const listener of this.#topics.get(topic) ?? []) listener(data);
  }
}
