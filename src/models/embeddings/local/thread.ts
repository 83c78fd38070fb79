import type { Worker } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { startWorker } from "../../../worker.js";
import type { DownloadProgress } from "../config.js";
import type { ModelSource } from "./source.js";
import type { WorkerMessage, WorkerRequest } from "./worker.js";

/** One call of `embed`, worked off a text at a time so that a query can cut in. */
export interface Batch {
  texts: string[];
  kind: "query" | "document";
  vectors: Float32Array[];
  resolve(vectors: Float32Array[]): void;
  reject(error: Error): void;
  onProgress?: (progress: DownloadProgress) => void;
}

const retryAfterMs = 60_000;

/** A model's worker and its queue. It keeps the process alive only while a batch is waiting. */
export class ModelThread {
  readonly #source: ModelSource;
  readonly #remembered = new LRUCache<string, Float32Array>({ max: 30_000 });
  #batches: Batch[] = [];
  #worker?: Worker;
  #loaded = false;
  #running?: string;
  #failure?: { error: Error; until: number };

  constructor(source: ModelSource) {
    this.#source = source;
  }

  add(batch: Batch): void {
    if (this.#settle(batch)) return;
    if (this.#failure && Date.now() < this.#failure.until) batch.reject(this.#failure.error);
    else this.#batches.push(batch);
    this.#advance();
  }

  cancel(batch: Batch, error: Error): void {
    this.#batches = this.#batches.filter((other) => other !== batch);
    batch.reject(error);
    this.#advance();
  }

  /** Takes what is remembered, and resolves the batch if that completes it. */
  #settle({ texts, vectors, resolve }: Batch): boolean {
    while (vectors.length < texts.length) {
      const vector = this.#remembered.get(texts[vectors.length] as string);
      if (!vector) return false;
      vectors.push(vector);
    }
    resolve(vectors);
    return true;
  }

  #advance(): void {
    const next = this.#batches.find(({ kind }) => kind === "query") ?? this.#batches[0];
    if (!next) {
      this.#worker?.unref();
      return;
    }
    this.#worker ??= this.#start();
    this.#worker.ref();
    if (!this.#loaded || this.#running !== undefined) return;
    this.#running = next.texts[next.vectors.length] as string;
    this.#worker.postMessage({ text: this.#running, kind: next.kind } satisfies WorkerRequest);
  }

  #start(): Worker {
    return startWorker("models/embeddings/local/worker.js", this.#source)
      .on("message", (message: WorkerMessage) => this.#receive(message))
      .on("error", (error) => this.#fail(error));
  }

  #receive(message: WorkerMessage): void {
    if ("progress" in message) {
      for (const listener of new Set(this.#batches.map(({ onProgress }) => onProgress))) listener?.(message.progress);
      return;
    }
    if ("vector" in message) this.#remembered.set(this.#running as string, message.vector);
    this.#loaded = true;
    this.#running = undefined;
    this.#batches = this.#batches.filter((batch) => !this.#settle(batch));
    this.#advance();
  }

  #fail(cause: Error): void {
    const reason = cause.cause instanceof Error ? cause.cause.message : cause.message;
    const error = new Error(`The embedding model ${this.#source.model} is not available: ${reason}`, { cause });
    this.#failure = { error, until: Date.now() + retryAfterMs };
    this.#worker = undefined;
    this.#loaded = false;
    this.#running = undefined;
    for (const batch of this.#batches.splice(0)) batch.reject(error);
  }
}
