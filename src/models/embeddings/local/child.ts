// The model's process. It is sent the model's source, loads the model, and then answers each text with its vector.
import { once } from "node:events";
import type { DownloadProgress } from "../config.js";
import type { Encoder } from "./encoder.js";
import { readFiles, storeFiles } from "./files.js";
import { defaultModel, type ModelSource } from "./source.js";
import { withStoredVectors } from "./stored-vectors.js";

export interface ChildRequest {
  text: string;
  kind: "query" | "document";
}

/** After `failed`, the parent ends this process. */
export type ChildMessage =
  | { progress: DownloadProgress }
  | { vector: Float32Array }
  | { ready: true }
  | { failed: { message: string; code?: string } };

const post = (message: ChildMessage): void => void process.send?.(message);

process.on("disconnect", () => process.exit());
process.on("uncaughtException", (error: NodeJS.ErrnoException) =>
  post({ failed: { message: (error.cause instanceof Error ? error.cause : error).message, code: error.code } }),
);

const [source] = (await once(process, "message")) as [ModelSource];
// Imported only now, so that a runtime that is not installed is reported like any other failure.
const { createEncoder, maxTokens } = await import("./encoder.js");
const { model } = source;
const englishOnly = model === defaultModel;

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

process.on("message", async ({ text, kind }: ChildRequest) => post({ vector: await encoders[kind](text) }));
post({ ready: true });
