import { once } from "node:events";
import { startWorker } from "../../worker.js";
import type { Content } from "./document.js";

const timeLimitMs = 120_000;

/** Reads in a thread of its own, because a small PDF can unpack into any amount of work. */
export async function readPdf(bytes: Uint8Array): Promise<Content> {
  const worker = startWorker("search/documents/pdf-worker.js", new Uint8Array(bytes));
  try {
    const [text] = await once(worker, "message", { signal: AbortSignal.timeout(timeLimitMs) });
    if (!text) throw new Error("it has no text, as happens with scanned pages. Run it through OCR first");
    return { text };
  } catch (error) {
    if ((error as Error).name === "AbortError") throw new Error("it takes over two minutes to read");
    throw error;
  } finally {
    await worker.terminate();
  }
}
