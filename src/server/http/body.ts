import type { IncomingMessage } from "node:http";
import { type Json, nestedDeeperThan } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import { Problem } from "../../workspace/problem.js";

const UTF8 = new TextDecoder();

/** Reads from Node's own request, since a web stream costs more than the rest of a call. */
export function readBytes(incoming: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void =>
      reject(new Problem(413, "too_large", `The body is over the limit of ${maxBytes} bytes.`));
    if (Number(incoming.headers["content-length"]) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    incoming
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > maxBytes) refuse();
        else chunks.push(chunk);
      })
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", () => reject(new Problem(400, "incomplete_body", "The body ended early.")));
  });
}

/** No body at all reads as `{}`. */
export function jsonOf(bytes: Buffer, maxDepth: number): Json {
  const json = bytes.length === 0 ? {} : parseJson(UTF8.decode(bytes));
  if (json === undefined) throw new Problem(400, "invalid_json", "The body is not valid JSON.");
  if (nestedDeeperThan(json, maxDepth))
    throw new Problem(422, "too_deep", `The body is nested more than ${maxDepth} deep.`);
  return json;
}
