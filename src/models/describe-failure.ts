import { retryAfterMs } from "../egress/retry-after.js";
import { isObject } from "../protocol/json.js";
import type { ModelConfig } from "./config.js";
import { ModelError, type ModelErrorCode } from "./model-error.js";

const MAX_MESSAGE_LENGTH = 400;

function codeOf(status: number): ModelErrorCode {
  if (status === 408 || status === 429 || status >= 500) return "unavailable";
  return status < 400 || [401, 402, 403, 404, 405].includes(status) ? "misconfigured" : "refused";
}

export function refusal(status: number, said: string, retryAfter: string | null | undefined, now: number): ModelError {
  return new ModelError(codeOf(status), `answered ${status}: ${said}`, retryAfterMs(retryAfter ?? undefined, now));
}

function classify(error: unknown, now: number): ModelError {
  if (error instanceof ModelError) return error;
  const { code, statusCode, responseHeaders, message } = isObject(error) ? error : { message: String(error) };
  const said = typeof message === "string" ? message : "an error with no message";
  if (code === "egress_refused") return new ModelError("misconfigured", `was not dialled: ${said}`);
  // A stream that breaks off carries the status that it began with.
  if (typeof statusCode !== "number" || statusCode < 300) return new ModelError("unavailable", `failed: ${said}`);
  return refusal(statusCode, said, (responseHeaders as Record<string, string> | undefined)?.["retry-after"], now);
}

/** Whatever was thrown, as an error that names the model. Providers quote a wrong key, so it is masked. */
export function describeFailure(error: unknown, { provider, model, apiKey }: ModelConfig, now: number): ModelError {
  const { code, message, retryAfterMs: wait } = classify(error, now);
  const masked = apiKey ? message.replaceAll(apiKey, "[key]") : message;
  return new ModelError(code, `${provider}/${model} ${masked.slice(0, MAX_MESSAGE_LENGTH)}`, wait);
}
