// `splicebox serve` as shipped: the key check, both signatures, the identity token, the request log and the audit log.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { request } from "undici";
import { MAIN } from "../harness/server-process.mjs";
import { SECRET, toolsOf } from "../harness/shop.mjs";

export async function serve({ apiUrl, port }) {
  const data = mkdtempSync(join(tmpdir(), "splicebox-bench-"));
  process.on("exit", () => rmSync(data, { recursive: true, force: true }));
  const key = execFileSync(process.execPath, [MAIN, "key", "create", "--data", data]);
  const headers = { authorization: `Bearer ${String(key).trim()}` };
  const flags = ["--port", `${port}`, "--data", data, "--allow", new URL(apiUrl).host, "--embeddings", "off"];
  process.argv.splice(2, Number.POSITIVE_INFINITY, "serve", ...flags);
  void import(pathToFileURL(MAIN));

  const [{ name, description, path, id }] = toolsOf();
  const body = JSON.stringify({
    name,
    description,
    url: `${apiUrl}${path}/{${id.name}}`,
    parameters: [id],
    auth: { type: "hmac", secret: SECRET },
    forward_identity: true,
    concurrency: 16,
  });
  const save = () => request(`http://127.0.0.1:${port}/api/v1/tools`, { method: "POST", headers, body });
  while (!(await save().catch(() => false))) await sleep(100);
  return { headers };
}
