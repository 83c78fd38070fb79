import { LRUCache } from "lru-cache";
import type { Embedder } from "../models/embedder.js";

export interface MessageVectors {
  /** The text's vector, or nothing if it takes longer than `budgetMs` or cannot be had. */
  of(text: string, budgetMs?: number): Promise<Float32Array | undefined>;
  /** The vector of a text that was embedded a short while ago. It never asks the model. */
  known(text: string): Float32Array | undefined;
}

/** This many vectors that are overdue and still not there mean that the model is loading or swamped. */
const MOST_OVERDUE = 2;
/** About 2,000 messages under the default model. */
const REMEMBERED_BYTES = 4 * 2 ** 20;

export function createMessageVectors(embedder: Embedder): MessageVectors {
  let overdue = 0;
  const recent = new LRUCache<string, Float32Array>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (vector, text) => vector.byteLength + 2 * text.length + 1,
  });

  async function embed(text: string): Promise<Float32Array | undefined> {
    try {
      const [vector] = await embedder.embed([text], "query");
      recent.set(text, vector);
      return vector;
    } catch {
      // Word matching serves.
      return undefined;
    }
  }

  return {
    known: (text) => recent.get(text),
    async of(text, budgetMs): Promise<Float32Array | undefined> {
      if (budgetMs === undefined) return embed(text);
      if (overdue >= MOST_OVERDUE) return undefined;
      return new Promise((resolve) => {
        let late = false;
        const timer = setTimeout(() => {
          late = true;
          overdue++;
          resolve(undefined);
        }, budgetMs);
        void embed(text).then((vector) => {
          if (late) overdue--;
          clearTimeout(timer);
          resolve(vector);
        });
      });
    },
  };
}
