import { LRUCache } from "lru-cache";
import type { Json } from "../../protocol/json.js";

const MAX_CHARACTERS = 16 * 1024 * 1024;

/** The responses of one workspace from one origin, since the last write to it. */
export interface Shelf {
  readonly id: number;
  used: boolean;
}

/** Redacted response bodies, in memory and bounded. */
export class ResponseCache {
  readonly #now: () => number;
  readonly #shelves = new Map<string, Shelf>();
  readonly #entries = new LRUCache<string, { json: string; freshUntil: number }>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ json }, key) => json.length + key.length + 100,
  });
  #nextShelf = 0;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Taken before a request leaves, so that a response which a write has overtaken lands where nobody looks. */
  shelf(workspaceId: string, origin: string): Shelf {
    const key = `${workspaceId}\n${origin}`;
    const shelf = this.#shelves.get(key) ?? { id: this.#nextShelf++, used: false };
    this.#shelves.set(key, shelf);
    return shelf;
  }

  empty(workspaceId: string, origin: string): void {
    this.#shelves.delete(`${workspaceId}\n${origin}`);
  }

  get(shelf: Shelf, key: string): Json | undefined {
    const entry = this.#entries.get(`${shelf.id}\n${key}`);
    return entry && this.#now() < entry.freshUntil ? JSON.parse(entry.json) : undefined;
  }

  set(shelf: Shelf, key: string, json: Json, seconds: number): void {
    shelf.used = true;
    this.#entries.set(`${shelf.id}\n${key}`, { json: JSON.stringify(json), freshUntil: this.#now() + seconds * 1000 });
  }
}
