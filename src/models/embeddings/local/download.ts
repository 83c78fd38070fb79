import { rootCertificates } from "node:tls";
import { Agent, type Dispatcher, fetch, ProxyAgent } from "undici";
import { gatherFiles, type ModelFiles } from "./files.js";
import type { ModelSource } from "./source.js";

type OnBytes = (loaded: number, total: number | undefined) => void;

const limits = { connectTimeout: 5000, headersTimeout: 30_000, bodyTimeout: 30_000 };
const reportEveryBytes = 2 ** 19;

/**
 * Downloads into memory, so that an interruption leaves nothing on disk. Progress is that of the weights. The hub is
 * the operator's choice and never a workspace's, so the egress policy does not apply; the proxy and the CAs do.
 */
export function downloadFiles(source: ModelSource, onBytes: OnBytes): Promise<ModelFiles> {
  const tls = source.ca?.length ? { ca: rootCertificates.concat(source.ca) } : {};
  const dispatcher = source.proxy
    ? new ProxyAgent({ ...limits, uri: source.proxy, requestTls: tls, proxyTls: tls })
    : new Agent({ ...limits, connect: tls });
  return gatherFiles(source, (path) =>
    download(source.url + path, dispatcher, path === source.weights ? onBytes : undefined),
  ).finally(() => dispatcher.destroy());
}

async function download(url: string, dispatcher: Dispatcher, onBytes?: OnBytes): Promise<Buffer> {
  const response = await fetch(url, { dispatcher });
  if (!response.ok) throw new Error(`the hub answered ${response.status} for ${new URL(url).pathname}`);
  const total = Number(response.headers.get("content-length")) || undefined;
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  let nextReport = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    loaded += chunk.length;
    if (loaded < nextReport) continue;
    nextReport = loaded + reportEveryBytes;
    onBytes?.(loaded, total);
  }
  return Buffer.concat(chunks);
}
