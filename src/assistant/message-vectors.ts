import type { Embedder } from "../models/embedder.js";

export interface MessageVectors {
  /** The text's vector, or nothing if it takes longer than `budgetMs` or cannot be had. */
  of(text: string, budgetMs?: number): Promise<Float32Array | undefined>;
}

/** This many vectors that are overdue and still not there mean that the model is loading or swamped. */
const MOST_OVERDUE = 2;

export function createMessageVectors(embedder: Embedder): MessageVectors {
  let overdue = 0;

  async function embed(text: string): Promise<Float32Array | undefined> {
    try {
      return (await embedder.embed([text], "query"))[0];
    } catch {
      // Word matching serves.
      return undefined;
    }
  }

  return {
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
