// The least that a webhook's receiver can do without losing one: check the signature, and write the body to disk.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { fsyncSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { SECRET } from "../harness/shop.mjs";

export async function serve({ port }) {
  const folder = mkdtempSync(join(tmpdir(), "splicebox-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const file = openSync(join(folder, "webhooks"), "a");
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const signature = `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`;
    if (request.headers["x-hub-signature-256"] !== signature) return response.writeHead(401).end();
    writeSync(file, body);
    fsyncSync(file);
    response.end("OK");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {};
}
