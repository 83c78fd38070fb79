import type { Transport } from "../egress/transport.js";
import { isObject } from "../protocol/json.js";
import { compatibleModel } from "./compatible/index.js";
import { type ModelConfig, parseModelConfig } from "./config.js";
import { hostedModel } from "./hosted/index.js";
import { SDKS } from "./hosted/sdks.js";
import type { Model } from "./model.js";
import { portableModel } from "./portable-model.js";
import { PROVIDERS } from "./providers.js";
import { resilientModel } from "./resilient-model.js";

export type { ModelConfig } from "./config.js";
export { ModelError } from "./model-error.js";

const isModel = (source: unknown): source is Model => isObject(source) && typeof source.stream === "function";

/** A provider's model, dialled through `transport`. A `Model` of the caller's own is used as it is. */
export function createModel(
  source: ModelConfig | Model,
  { fetch }: Pick<Transport, "fetch">,
  now: () => number = Date.now,
): Model {
  if (isModel(source)) return source;
  const given = parseModelConfig(source);
  const defaults = PROVIDERS[given.provider];
  const config = {
    ...given,
    baseUrl: given.baseUrl ?? defaults.baseUrl,
    timeoutMs: given.timeoutMs ?? defaults.timeoutMs,
  };
  const sdk = config.provider === "openai-compatible" ? undefined : SDKS[config.provider];
  const bare = sdk ? hostedModel(sdk, config, fetch) : compatibleModel(config, fetch, now);
  return resilientModel(portableModel(bare, `${config.provider}/${config.model}`, sdk?.needsTypes), config, now);
}
