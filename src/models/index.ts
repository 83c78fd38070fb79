import type { Transport } from "../egress/transport.js";
import { isObject } from "../protocol/json.js";
import { type ModelConfig, parseModelConfig } from "./config.js";
import type { Model } from "./model.js";
import { portableModel } from "./portable-model.js";
import { providerOf } from "./providers.js";
import { resilientModel } from "./resilient-model.js";
import { sdkModel } from "./sdk/index.js";

export type { ModelConfig } from "./config.js";
export { ModelError } from "./model-error.js";

const TIMEOUT_MS = 45_000;
/** A local server may be slow. It still has to fail before the turn's minute is up, or it would never be skipped. */
const COMPATIBLE_TIMEOUT_MS = 55_000;
const SILENCE_MS = 15_000;

const isModel = (source: unknown): source is Model => isObject(source) && typeof source.stream === "function";

/** A provider's model, dialled through `transport`. A `Model` of the caller's own is used as it is. */
export function createModel(
  source: ModelConfig | Model,
  { fetch }: Pick<Transport, "fetch">,
  now: () => number = Date.now,
): Model {
  if (isModel(source)) return source;
  const given = parseModelConfig(source);
  const provider = providerOf(given);
  const usualTimeoutMs = given.provider === "openai-compatible" ? COMPATIBLE_TIMEOUT_MS : TIMEOUT_MS;
  const config = {
    ...given,
    baseUrl: given.baseUrl ?? provider.baseUrl,
    timeoutMs: given.timeoutMs ?? Math.max(usualTimeoutMs, given.silenceMs ?? 0),
    // Whoever sets only a deadline has said how long they will wait.
    silenceMs: given.silenceMs ?? given.timeoutMs ?? SILENCE_MS,
  };
  const name = `${config.provider}/${config.model}`;
  return resilientModel(portableModel(sdkModel(provider, config, fetch), name, provider.needsTypes), config, now);
}
