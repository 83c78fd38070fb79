import { type ChildProcess, fork } from "node:child_process";
import { LRUCache } from "lru-cache";
import { packageRoot } from "../../../package.js";
import type { DownloadProgress } from "../config.js";
import type { ChildMessage, ChildRequest } from "./child.js";
import type { ModelSource } from "./source.js";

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

/**
 * A model's child process and its queue. It keeps this process alive only while a batch is waiting. A worker thread
 * would not do: the native runtime loads in only one thread, and a crash in it would take the server along.
 */
export class ModelProcess {
  readonly #source: ModelSource;
  readonly #remembered = new LRUCache<string, Float32Array>({ max: 30_000 });
  #batches: Batch[] = [];
  #child?: ChildProcess;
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
      this.#child?.unref();
      this.#child?.channel?.unref();
      return;
    }
    this.#child ??= this.#start();
    this.#child.ref();
    this.#child.channel?.ref();
    if (!this.#loaded || this.#running !== undefined) return;
    this.#running = next.texts[next.vectors.length] as string;
    this.#child.send({ text: this.#running, kind: next.kind } satisfies ChildRequest);
  }

  #start(): ChildProcess {
    // It needs the compiled file even when this one runs from source, and none of the flags that it would inherit.
    const script = new URL("dist/models/embeddings/local/child.js", packageRoot);
    const child = fork(script, { execArgv: [], serialization: "advanced", stdio: "ignore" });
    const fail = (cause: Error): void => {
      if (this.#child === child) this.#fail(cause);
    };
    child.on("error", fail).on("close", (code, signal) => fail(new Error(`its process ended (${signal ?? code})`)));
    child.on("message", (message: ChildMessage) => {
      if ("failed" in message) fail(Object.assign(new Error(), message.failed));
      else if (this.#child === child) this.#receive(message);
    });
    child.send(this.#source);
    return child;
  }

  #receive(message: ChildMessage): void {
    if ("progress" in message) {
      for (const listener of new Set(this.#batches.map(({ onProgress }) => onProgress))) listener?.(message.progress);
      return;
    }
    // A copy, since the vector is a view of the buffer that the message came in.
    if ("vector" in message) this.#remembered.set(this.#running as string, message.vector.slice());
    this.#loaded = true;
    this.#running = undefined;
    this.#batches = this.#batches.filter((batch) => !this.#settle(batch));
    this.#advance();
  }

  #fail(cause: Error): void {
    const error = new Error(`The embedding model ${this.#source.model} is not available: ${cause.message}`, { cause });
    this.#failure = { error, until: Date.now() + retryAfterMs };
    this.#child?.kill();
    this.#child = undefined;
    this.#loaded = false;
    this.#running = undefined;
    for (const batch of this.#batches.splice(0)) batch.reject(error);
  }
}
