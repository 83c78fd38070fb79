import { LRUCache } from "lru-cache";

interface CachedAnswer {
  storedAt: number;
  /** Whether it may be served. That takes a search for dates, so it is left until the question is repeated. */
  timeless?: boolean;
  /** `{ events, results }` as JSON, so that no two visitors share an object. */
  json: string;
}

/** Answers to opening questions. It belongs to one assistant, and any change to tools, knowledge or the agent makes a new one. */
export type AnswerCache = LRUCache<string, CachedAnswer>;

export function createAnswerCache(): AnswerCache {
  return new LRUCache({ maxSize: 4_000_000, sizeCalculation: ({ json }, key) => json.length + key.length });
}
