import { EgressError } from "../egress/egress-error.js";
import { retryAfterMs } from "../egress/retry-after.js";
import { isObject } from "../protocol/json.js";
import { parseJson } from "../protocol/parse-json.js";
import type { ModelConfig } from "./config.js";
import { ModelError, type ModelErrorCode } from "./model-error.js";

const MAX_MESSAGE_LENGTH = 400;
/**
 * OpenRouter answers 403 to a prompt that is flagged, and llama.cpp 500 to one that its template refuses. A gateway
 * passes such a failure on as 502, and answers 408 or 504 when a long prompt takes too long.
 */
const MAY_BE_THE_PROMPT = [403, 408, 500, 502, 504];

function codeOf(status: number): ModelErrorCode {
  if (status === 408 || status === 429 || status >= 500) return "unavailable";
  return status < 400 || [401, 402, 403, 404, 405].includes(status) ? "misconfigured" : "refused";
}

/** Servers word an error as `{ error: { message } }`, `{ error }`, `{ message }` or plain text, and gateways nest them. */
function messageIn(error: unknown): string {
  // The JSON parser's own message quotes a piece of the text, and a piece of a key could not be masked.
  if (error instanceof Error && error.name === "AI_JSONParseError" && "text" in error)
    return `an event is not JSON: ${error.text}`;
  // An SDK's error also holds the whole prompt.
  if (error instanceof Error) return error.message || "no reason was given";
  const body = typeof error === "string" ? parseJson(error) : error;
  if (!isObject(body)) return String(error);
  // OpenRouter's own message is only "Provider returned error".
  const inner = (isObject(body.metadata) && body.metadata.raw) || body.error || body.message;
  return inner ? messageIn(inner) : JSON.stringify(body);
}

function classify(error: unknown, now: number): ModelError {
  if (error instanceof ModelError) return error;
  const { statusCode, code, type, cause, responseHeaders, responseBody } = isObject(error)
    ? error
    : { code: undefined };
  const connection = [error, cause].find((one) => one instanceof EgressError);
  if (connection?.code === "egress_refused")
    return new ModelError("misconfigured", `was not dialled: ${connection.message}`);
  // With a status, the connection was made and the stream broke off.
  if (connection) return new ModelError("unavailable", `failed: ${connection.message}`, { outage: !statusCode });

  const said = messageIn(responseBody || error);
  // An error inside a stream may give a status as its code.
  const status = [statusCode, code].find((one): one is number => typeof one === "number" && one >= 300 && one < 600);
  // Groq refuses its own model's bad call. Inside a stream, its SDK keeps only the error's type.
  if (status ? String(responseBody).includes('"tool_use_failed"') : type === "invalid_request_error")
    return new ModelError("malformed", `wrote a call that it could not parse: ${said}`);
  if (!status) return new ModelError("unavailable", `failed: ${said}`);
  const retryAfter = isObject(responseHeaders) ? responseHeaders["retry-after"] : undefined;
  return new ModelError(codeOf(status), `answered ${status}: ${said}`, {
    outage: codeOf(status) !== "refused" && !MAY_BE_THE_PROMPT.includes(status),
    retryAfterMs: retryAfterMs(typeof retryAfter === "string" ? retryAfter : undefined, now),
  });
}

/** Whatever was thrown, as an error that names the model. Providers quote a wrong key, so it is masked. */
export function describeFailure(error: unknown, { provider, model, apiKey }: ModelConfig, now: number): ModelError {
  const failure = classify(error, now);
  const masked = apiKey ? failure.message.replaceAll(apiKey, "[key]") : failure.message;
  return new ModelError(failure.code, `${provider}/${model} ${masked.slice(0, MAX_MESSAGE_LENGTH)}`, failure);
}
