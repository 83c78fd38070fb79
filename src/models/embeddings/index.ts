import type { Embedder } from "../embedder.js";
import type { LocalConfig } from "./config.js";
import { createLocalEmbedder } from "./local/embedder.js";

export type { DownloadProgress, LocalConfig, ProviderConfig } from "./config.js";

export function createEmbedder(config: "local" | LocalConfig | Embedder, _transport?: unknown): Embedder {
  if (config === "local") return createLocalEmbedder({});
  return "embed" in config ? config : createLocalEmbedder(config);
}
