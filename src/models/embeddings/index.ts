import type { Transport } from "../../egress/transport.js";
import type { Embedder } from "../embedder.js";
import type { LocalConfig, ProviderConfig } from "./config.js";
import { createLocalEmbedder } from "./local/embedder.js";
import { createProviderEmbedder } from "./provider.js";
import { withMeasuredScale } from "./scale.js";

export type { DownloadProgress, LocalConfig, ProviderConfig } from "./config.js";

export function createEmbedder(
  config: "local" | LocalConfig | ProviderConfig | Embedder,
  transport: Pick<Transport, "fetch">,
): Embedder {
  if (config === "local") return createLocalEmbedder({});
  if (typeof config !== "object")
    throw new TypeError('Embeddings must be "local", an object of settings or an embedder.');
  if ("embed" in config) return config;
  const embedder = isLocal(config) ? createLocalEmbedder(config) : createProviderEmbedder(config, transport);
  return embedder.scale ? embedder : withMeasuredScale(embedder);
}

function isLocal(config: LocalConfig | ProviderConfig): config is LocalConfig {
  return config.provider === undefined || config.provider === "local";
}
