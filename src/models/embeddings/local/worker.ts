// The model's thread: loads the model, then answers each text with its vector. Any failure ends the thread.
import { parentPort, workerData } from "node:worker_threads";
import type { DownloadProgress } from "../config.js";
import { createEncoder, type Encoder } from "./encoder.js";
import { downloadFiles, readFiles, storeFiles } from "./files.js";
import type { ModelSource } from "./source.js";

export type WorkerMessage = { progress: DownloadProgress } | { vector: Float32Array } | { ready: true };

const source: ModelSource = workerData;
const post = (message: WorkerMessage): void => parentPort?.postMessage(message);

/** Files are stored only once they have loaded, so a login page from a captive network is never kept as a model. */
async function fetchModel(): Promise<Encoder> {
  const { model } = source;
  const files = await downloadFiles(source, (loaded, total) =>
    post({ progress: { model, loaded, total, done: false } }),
  );
  const encoder = await createEncoder(files);
  // With a read-only folder the model still serves, from memory.
  await storeFiles(source, files).catch(() => {});
  post({ progress: { model, loaded: files.weights.length, total: files.weights.length, done: true } });
  return encoder;
}

const encode = await readFiles(source)
  .then(createEncoder)
  .catch((error) => (source.url ? fetchModel() : Promise.reject(error)));

parentPort?.on("message", async (text: string) => post({ vector: await encode(text) }));
post({ ready: true });
