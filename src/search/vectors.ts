import { LRUCache } from "lru-cache";
import type { Embedder } from "../models/embedder.js";
import { dot } from "../models/embeddings/vector.js";

const BATCH = 16;
/** The rest are looked up batch by batch, since hashing them all takes long. */
const LOOKED_UP_AT_ONCE = 1000;
const REMEMBERED_BYTES = 64 * 2 ** 20;
const USUAL_SCALE = { unrelated: 0.1, related: 0.6 };

const remembered = new WeakMap<Embedder, LRUCache<string, Float32Array>>();

export interface VectorIndex {
  /** Never rejects: without vectors, words serve. */
  ready(): Promise<void>;
  /** How many of the texts have their vectors. */
  embedded(): number;
  /**
   * By the text's position: about 0 when unrelated, about 1 when related. Nothing until every text has its vector, and
   * nothing for a text that the model cannot read, which it marks with a vector of zeros.
   */
  compare(query: Float32Array): (number | undefined)[] | undefined;
}

/** Embeds the texts in the background, except those that this embedder has seen before. */
export function createVectorIndex(texts: string[], embedder: Embedder): VectorIndex {
  const memory = memoryOf(embedder);
  const vectors = texts.map((text, i) => (i < LOOKED_UP_AT_ONCE ? memory.get(text) : undefined));
  let complete = vectors.every(Boolean);
  let working: Promise<void> | undefined;

  async function embedMissing(): Promise<void> {
    for (let from = 0; from < texts.length; from += BATCH) {
      // An index that was built a moment earlier may have embedded these since.
      const batch = texts.slice(from, from + BATCH);
      const found = new Map(batch.map((text, i) => [text, vectors[from + i] ?? memory.get(text)]));
      const missing = [...found.keys()].filter((text) => !found.get(text));
      const made = missing.length > 0 ? await embedder.embed(missing, "document") : [];
      for (const [i, text] of missing.entries()) {
        found.set(text, made[i]);
        memory.set(text, made[i]);
      }
      for (const [i, text] of batch.entries()) vectors[from + i] = found.get(text);
    }
    complete = vectors.every(Boolean);
  }

  function ready(): Promise<void> {
    if (complete) return Promise.resolve();
    working ??= embedMissing()
      .catch(() => undefined)
      .finally(() => {
        working = undefined;
      });
    return working;
  }

  function compare(query: Float32Array): (number | undefined)[] | undefined {
    if (!complete) {
      // A query's vector shows that the embedder works, so an attempt that failed is worth repeating.
      void ready();
      return undefined;
    }
    const { unrelated, related } = embedder.scale ?? USUAL_SCALE;
    const isBlank = (vector: Float32Array): boolean => vector.every((part) => part === 0);
    if (isBlank(query)) return undefined;
    return (vectors as Float32Array[]).map((vector) => {
      const similarity = dot(query, vector);
      return similarity === 0 && isBlank(vector) ? undefined : (similarity - unrelated) / (related - unrelated);
    });
  }

  void ready();
  return { ready, compare, embedded: () => vectors.filter(Boolean).length };
}

function memoryOf(embedder: Embedder): LRUCache<string, Float32Array> {
  const memory =
    remembered.get(embedder) ??
    new LRUCache<string, Float32Array>({
      maxSize: REMEMBERED_BYTES,
      sizeCalculation: (vector, text) => vector.byteLength + 2 * text.length + 1,
    });
  remembered.set(embedder, memory);
  return memory;
}
