// The thread that reads one PDF, Word or Excel file. It answers with the content, or ends with an error that says why not.
import { parentPort, workerData } from "node:worker_threads";
import type { Content } from "./document.js";
import type { PackedFormat } from "./in-thread.js";

const readers: Record<PackedFormat, (bytes: Uint8Array) => Promise<Content>> = {
  pdf: async (bytes) => (await import("./pdf.js")).readPdf(bytes),
  word: async (bytes) => (await import("./word.js")).readWord(bytes),
  excel: async (bytes) => (await import("./excel.js")).readExcel(bytes),
};

parentPort?.postMessage(await readers[workerData.format as PackedFormat](workerData.bytes));
