import type { Embedder } from "../../embedder.js";
import type { LocalConfig } from "../config.js";
import { type Batch, ModelProcess } from "./model-process.js";
import { defaultModel, modelSource } from "./source.js";

// More than fits the model's window, so cutting here only spares the tokenizer.
const maxCharacters = 1000;

const running = new Map<string, ModelProcess>();

/** A light handle on the model's process, which every assistant shares. Nothing loads before the first `embed`. */
export function createLocalEmbedder(config: LocalConfig): Embedder {
  const source = modelSource(config);
  const key = JSON.stringify(source);
  const model = running.get(key) ?? new ModelProcess(source);
  running.set(key, model);
  const waiting = new Set<Batch>();
  let closed: Error | undefined;

  return {
    inProcess: true,
    scale: source.model === defaultModel ? { unrelated: 0.1, related: 0.5 } : undefined,
    async embed(whole, kind): Promise<Float32Array[]> {
      if (closed) throw closed;
      const texts = whole.map((text) => text.slice(0, maxCharacters));
      let batch!: Batch;
      const vectors = new Promise<Float32Array[]>((resolve, reject) => {
        batch = { texts, kind, vectors: [], resolve, reject, onProgress: config.onProgress };
      });
      waiting.add(batch);
      model.add(batch);
      return vectors.finally(() => waiting.delete(batch));
    },
    async close(): Promise<void> {
      closed = new Error("The embedder is closed.");
      for (const batch of waiting) model.cancel(batch, closed);
    },
  };
}
