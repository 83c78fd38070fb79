import { once } from "node:events";
import { startWorker } from "../../worker.js";
import type { Content } from "./document.js";

/** The formats that are compressed. */
export type PackedFormat = "pdf" | "word" | "excel";

const timeLimitMs = 120_000;

/** Reads in a thread of its own, with a cap on time and memory, because a small file can unpack into any amount of work. */
export async function readInThread(format: PackedFormat, bytes: Uint8Array): Promise<Content> {
  const worker = startWorker("search/documents/worker.js", { format, bytes: new Uint8Array(bytes) });
  try {
    const [content] = await once(worker, "message", { signal: AbortSignal.timeout(timeLimitMs) });
    return content;
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    if (name === "AbortError") throw new Error("it takes over two minutes to read");
    if (code === "ERR_WORKER_OUT_OF_MEMORY") throw new Error("it takes too much memory to read. Split it");
    throw error;
  } finally {
    await worker.terminate();
  }
}
