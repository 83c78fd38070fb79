import { createHash } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Encoder } from "./encoder.js";

/** About 80,000 passages. Past it the file starts afresh, which also sheds passages that no longer exist. */
const maxBytes = 128 * 2 ** 20;

const digest = (data: string | Uint8Array): string =>
  createHash("sha256").update(data).digest("base64url").slice(0, 22);

/**
 * Keeps vectors in the model's folder, because a large knowledge base takes minutes to embed and a process may live
 * for seconds. A line is a text's hash and its vector; one that an interruption cut short has the wrong length.
 */
export async function withStoredVectors(encode: Encoder, folder: string, maker: string): Promise<Encoder> {
  // One sample's vector stands for the weights and the tokenizer: if they change, so does the file.
  const sample = Buffer.from((await encode("Where is my order?")).buffer);
  const path = join(folder, `vectors-${digest(maker + digest(sample))}.txt`);
  const saved = await readFile(path, "latin1").catch(() => "");
  const lineLength = 23 + sample.toString("base64").length;
  const lines = saved.split("\n").filter((line) => line.length === lineLength);
  const stored = new Map(lines.map((line) => [line.slice(0, 22), line.slice(23)]));
  let size = saved.length;

  return async (text) => {
    const known = stored.get(digest(text));
    if (known) return new Float32Array(Uint8Array.from(Buffer.from(known, "base64")).buffer);
    const vector = await encode(text);
    try {
      if (size > maxBytes) {
        rmSync(path, { force: true });
        size = 0;
      }
      appendFileSync(path, `\n${digest(text)} ${Buffer.from(vector.buffer).toString("base64")}`, { mode: 0o600 });
      size += lineLength + 1;
    } catch {
      // A read-only folder costs time at the next start, and nothing else.
    }
    return vector;
  };
}
