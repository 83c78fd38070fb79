import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { accepts } from "hono/accepts";
import { packageRoot } from "../../package.js";
import type { Http } from "../http/route.js";

type Encoding = "br" | "gzip" | "identity";

let loaded: Promise<{ etag: string } & Record<Encoding, Buffer<ArrayBuffer>>> | undefined;

async function load(): NonNullable<typeof loaded> {
  const identity = await readFile(new URL("dist/web/widget.js", packageRoot));
  const [br, gzipped] = await Promise.all([
    promisify(brotliCompress)(identity),
    promisify(gzip)(identity, { level: 9 }),
  ]);
  return { etag: `W/"${hash("sha256", identity, "base64url")}"`, br, gzip: gzipped, identity };
}

/** Its address stays the same through upgrades, so a browser uses its copy at once and checks it in the background. */
export async function serveScript(http: Http): Promise<Response> {
  loaded ??= load();
  const script = await loaded;
  const headers = {
    etag: script.etag,
    vary: "accept-encoding",
    "cache-control": "public, max-age=600, stale-while-revalidate=86400",
    "access-control-allow-origin": "*",
    "cross-origin-resource-policy": "cross-origin",
  };
  if (http.req.header("if-none-match")?.includes(script.etag)) return http.body(null, 304, headers);
  const supports = ["br", "gzip"];
  const encoding = accepts(http, {
    header: "Accept-Encoding",
    supports,
    default: "identity",
    match: (offered) => supports.find((name) => offered.some(({ type, q }) => type === name && q > 0)) ?? "identity",
  }) as Encoding;
  return http.body(script[encoding], 200, {
    ...headers,
    "content-type": "text/javascript; charset=utf-8",
    ...(encoding !== "identity" && { "content-encoding": encoding }),
  });
}
