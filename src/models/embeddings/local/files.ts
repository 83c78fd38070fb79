import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ModelSource } from "./source.js";

export interface ModelFiles {
  weights: Buffer;
  tokenizer: Buffer;
  tokenizerConfig: Buffer;
}

type OnBytes = (loaded: number, total: number | undefined) => void;

const stallMs = 30_000;

const pathsOf = ({ weights }: ModelSource): Record<keyof ModelFiles, string> => ({
  weights,
  tokenizer: "tokenizer.json",
  tokenizerConfig: "tokenizer_config.json",
});

async function gather(source: ModelSource, read: (path: string) => Promise<Buffer>): Promise<ModelFiles> {
  const paths = pathsOf(source);
  return {
    tokenizerConfig: await read(paths.tokenizerConfig),
    tokenizer: await read(paths.tokenizer),
    weights: await read(paths.weights),
  };
}

export const readFiles = (source: ModelSource): Promise<ModelFiles> =>
  gather(source, (path) => readFile(join(source.folder, path)));

/** Downloads into memory, so that an interruption leaves nothing on disk. Progress is that of the weights. */
export const downloadFiles = (source: ModelSource, onBytes: OnBytes): Promise<ModelFiles> =>
  gather(source, (path) => download(source.url + path, path === source.weights ? onBytes : undefined));

async function download(url: string, onBytes?: OnBytes): Promise<Buffer> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the download stalled")), stallMs);
  try {
    // biome-ignore lint/style/noRestrictedGlobals: the hub is the operator's choice, never a workspace's
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok) throw new Error(`the hub answered ${response.status} for ${new URL(url).pathname}`);
    const total = Number(response.headers.get("content-length")) || undefined;
    const chunks: Uint8Array[] = [];
    let loaded = 0;
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      chunks.push(chunk);
      loaded += chunk.length;
      onBytes?.(loaded, total);
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** Each file appears whole or not at all, whoever else is storing the same model. */
export async function storeFiles(source: ModelSource, files: ModelFiles): Promise<void> {
  for (const [part, name] of Object.entries(pathsOf(source))) {
    const path = join(source.folder, name);
    const draft = `${path}.${randomUUID()}.part`;
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, files[part as keyof ModelFiles]);
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  }
}
