import { type ModelConfig, parseModelConfig } from "./config.js";
import type { Model } from "./model.js";
import { providerModel } from "./provider-model.js";
import { PROVIDERS } from "./providers.js";
import { resilientModel } from "./resilient-model.js";

export type { ModelConfig } from "./config.js";
export { ModelError } from "./model-error.js";

/** A provider's model, dialled through `transport`. A `Model` of the caller's own is used as it is. */
export function createModel(
  source: ModelConfig | Model,
  transport: { fetch: typeof globalThis.fetch },
  now: () => number = Date.now,
): Model {
  if (typeof source === "object" && "stream" in source && typeof source.stream === "function") return source;
  const config = parseModelConfig(source);
  const timeoutMs = config.timeoutMs ?? PROVIDERS[config.provider].timeoutMs;
  return resilientModel(
    providerModel(config, (url, init) => transport.fetch(url, init)),
    { ...config, timeoutMs },
    now,
  );
}
