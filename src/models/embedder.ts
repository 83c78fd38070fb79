/** Turns texts into vectors of unit length, so that a dot product is their similarity. */
export interface Embedder {
  /**
   * Waits for the model to load if it must, and rejects when there is none to be had. A `query` goes ahead of any
   * `document` that is waiting. A text in a language that the model cannot read gets a vector of zeros.
   */
  embed(texts: string[], kind: "query" | "document"): Promise<Float32Array[]>;
  /** Typical similarities under this model. They put different models on one scale. */
  readonly scale?: { unrelated: number; related: number };
  /** It runs on this machine, so a vector comes within milliseconds unless others are queued. */
  readonly inProcess?: boolean;
  close?(): Promise<void>;
}
