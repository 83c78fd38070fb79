import { createReadStream } from "node:fs";
import { gunzipSync } from "node:zlib";
import { decodeText, NOT_TEXT } from "../extract/decode.js";
import { MAX_DOCUMENT_BYTES } from "../import/openapi/document.js";
import { CommandError } from "./command-error.js";
import type { Network } from "./network.js";
import { progress } from "./terminal.js";

const TOO_LARGE = `is larger than ${MAX_DOCUMENT_BYTES / 1024 / 1024} MB.`;

export function isUrl(source: string): boolean {
  return /^https?:\/\/\S+$/i.test(source);
}

/** A file, or standard input for `-`. It is read as a stream, since a pipe does not say how long it is. */
export async function readSource(source: string): Promise<string> {
  const label = source === "-" ? "The input" : source;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source === "-" ? process.stdin : createReadStream(source)) {
      size += chunk.length;
      if (size > MAX_DOCUMENT_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new CommandError(
      code === "ENOENT" ? `There is no file named ${label}.` : `${label} cannot be read (${code}).`,
    );
  }
  if (size > MAX_DOCUMENT_BYTES) throw new CommandError(`${label} ${TOO_LARGE}`);
  return textOf(Buffer.concat(chunks), label);
}

/** Gives the document, and the address at which its redirects ended. */
export async function downloadSource(url: string, network: Network): Promise<{ text: string; url: string }> {
  const runtime = (await import("../call/runtime.js")).createRuntime(network);
  try {
    progress(`Downloading ${url}`);
    const download = await runtime.transport.download(url, { maxBytes: MAX_DOCUMENT_BYTES });
    return { text: textOf(download.bytes, url), url: download.url };
  } finally {
    await runtime.close();
  }
}

function textOf(bytes: Buffer, label: string): string {
  const text = decodeText(/\.gz$/i.test(label) ? unpacked(bytes, label) : bytes);
  if (text === undefined) throw new CommandError(`${label} ${NOT_TEXT}`);
  return text;
}

function unpacked(bytes: Buffer, label: string): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_DOCUMENT_BYTES });
  } catch (error) {
    throw new CommandError(error instanceof RangeError ? `Unpacked, ${label} ${TOO_LARGE}` : `${label} is not gzip.`);
  }
}
