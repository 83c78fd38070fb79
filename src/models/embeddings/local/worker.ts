// The model's thread: loads the model, then answers each text with its vector. Any failure ends the thread.
import { parentPort, workerData } from "node:worker_threads";
import type { DownloadProgress } from "../config.js";
import { createEncoder, type Encoder, maxTokens } from "./encoder.js";
import { readFiles, storeFiles } from "./files.js";
import { defaultModel, type ModelSource } from "./source.js";
import { withStoredVectors } from "./stored-vectors.js";

export interface WorkerRequest {
  text: string;
  kind: "query" | "document";
}

export type WorkerMessage = { progress: DownloadProgress } | { vector: Float32Array } | { ready: true };

const source: ModelSource = workerData;
const { model } = source;
const englishOnly = model === defaultModel;
const post = (message: WorkerMessage): void => parentPort?.postMessage(message);

/** Files are stored only once they have loaded, so a login page from a captive network is never kept as a model. */
async function fetchModel(): Promise<Encoder> {
  const { downloadFiles } = await import("./download.js");
  const files = await downloadFiles(source, (loaded, total) =>
    post({ progress: { model, loaded, total, done: false } }),
  );
  const encoder = await createEncoder(files, englishOnly);
  // With a read-only folder the model still serves, from memory.
  await storeFiles(source, files).catch(() => {});
  post({ progress: { model, loaded: files.weights.length, total: files.weights.length, done: true } });
  return encoder;
}

const query = await readFiles(source)
  .then((files) => createEncoder(files, englishOnly))
  .catch((error) => (source.url ? fetchModel() : Promise.reject(error)));
// Nothing that a visitor wrote goes to disk.
const encoders = { query, document: await withStoredVectors(query, source.folder, `${maxTokens} tokens`) };

parentPort?.on("message", async ({ text, kind }: WorkerRequest) => post({ vector: await encoders[kind](text) }));
post({ ready: true });
