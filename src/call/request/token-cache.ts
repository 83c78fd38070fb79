import { LRUCache } from "lru-cache";

export interface IssuedToken {
  value: string;
  lifeMs: number;
}

const RENEW_EARLY_MS = 60_000;

/** Access tokens, in memory only. A key holds the workspace and the whole grant, so editing either leaves the token behind. */
export class TokenCache {
  readonly #now: () => number;
  readonly #tokens = new LRUCache<string, { value: string; renewAt: number }>({ max: 10_000 });
  readonly #fetching = new Map<string, Promise<string>>();

  constructor(now: () => number) {
    this.#now = now;
  }

  get(key: string): string | undefined {
    const token = this.#tokens.get(key);
    return token && this.#now() < token.renewAt ? token.value : undefined;
  }

  /** All who ask while a fetch is under way share it. A failure is not kept. */
  fetch(key: string, issue: () => Promise<IssuedToken>): Promise<string> {
    let fetching = this.#fetching.get(key);
    if (!fetching) {
      const askedAt = this.#now();
      fetching = issue()
        .then(({ value, lifeMs }) => {
          this.#tokens.set(key, { value, renewAt: askedAt + Math.max(lifeMs - RENEW_EARLY_MS, lifeMs / 2) });
          return value;
        })
        .finally(() => this.#fetching.delete(key));
      this.#fetching.set(key, fetching);
    }
    return fetching;
  }

  /** Drops a token that was refused, unless another call has already replaced it. */
  drop(key: string, value: string): void {
    if (this.#tokens.get(key)?.value === value) this.#tokens.delete(key);
  }
}
