import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ModelSource } from "./source.js";

export interface ModelFiles {
  weights: Buffer;
  tokenizer: Buffer;
  tokenizerConfig: Buffer;
}

const pathsOf = ({ weights }: ModelSource): Record<keyof ModelFiles, string> => ({
  weights,
  tokenizer: "tokenizer.json",
  tokenizerConfig: "tokenizer_config.json",
});

export async function gatherFiles(source: ModelSource, read: (path: string) => Promise<Buffer>): Promise<ModelFiles> {
  const paths = pathsOf(source);
  return {
    tokenizerConfig: await read(paths.tokenizerConfig),
    tokenizer: await read(paths.tokenizer),
    weights: await read(paths.weights),
  };
}

export const readFiles = (source: ModelSource): Promise<ModelFiles> =>
  gatherFiles(source, (path) => readFile(join(source.folder, path)));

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
