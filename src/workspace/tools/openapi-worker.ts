// The thread that reads one OpenAPI document. It answers with JSON text, so that the server only passes it on.
import { parentPort, workerData } from "node:worker_threads";
import { decodeText, NOT_TEXT } from "../../extract/decode.js";
import { decisionsFor } from "../../import/decisions.js";
import { ImportError } from "../../import/import-error.js";
import { importOpenApi } from "../../import/openapi/index.js";

export type Outcome = { json: string; problem?: undefined } | { problem: string };

async function read({ bytes, baseUrl }: { bytes: Uint8Array; baseUrl?: string }): Promise<Outcome> {
  const text = decodeText(bytes);
  if (text === undefined) return { problem: `The document ${NOT_TEXT}` };
  try {
    const imported = await importOpenApi(text, { baseUrl });
    const operations = imported.operations.map((one) => ({ ...one, ...decisionsFor(one.tool) }));
    return { json: JSON.stringify({ ...imported, operations }) };
  } catch (error) {
    if (error instanceof ImportError) return { problem: error.message };
    throw error;
  }
}

parentPort?.postMessage(await read(workerData));
