import type { Transport } from "../egress/transport.js";
import { isObject } from "../protocol/json.js";
import { type ModelConfig, parseModelConfig } from "./config.js";
import type { Model } from "./model.js";
import { providerModel } from "./provider-model.js";
import { PROVIDERS } from "./providers.js";
import { resilientModel } from "./resilient-model.js";

export type { ModelConfig } from "./config.js";
export { ModelError } from "./model-error.js";

const isModel = (source: unknown): source is Model => isObject(source) && typeof source.stream === "function";

/** A provider's model, dialled through `transport`. A `Model` of the caller's own is used as it is. */
export function createModel(
  source: ModelConfig | Model,
  transport: Pick<Transport, "fetch">,
  now: () => number = Date.now,
): Model {
  if (isModel(source)) return source;
  const config = parseModelConfig(source);
  const timeoutMs = config.timeoutMs ?? PROVIDERS[config.provider].timeoutMs;
  return resilientModel(providerModel(config, transport.fetch), { ...config, timeoutMs }, now);
}
