import { headerOf, type InboundResponse } from "../egress/send.js";
import { decoderFor, markedEncoding } from "../extract/decode.js";
import { type Json, nestedDeeperThan } from "../protocol/json.js";
import { parseJson } from "../protocol/parse-json.js";
import { Failure } from "./failure.js";
import { redactJson, redactText, type Secret, withoutCutSecret } from "./redact.js";
import { closeCutJson } from "./response/cut-json.js";
import { cutToBytes } from "./response/fit.js";

/** A response as JSON, with no secret left in it. */
export interface Answer {
  status: number;
  json: Json;
  truncated: boolean;
  cached: boolean;
}

const MAX_DEPTH = 200;
const EXCERPT_BYTES = 2048;
const UTF8 = new TextDecoder();
const OPENS_AS_JSON = /^\s*(?:\{\s*(?:"|$)|\[\s*(?:["[{\d-]|true|false|null|$))/;
const BINARY_TYPE = /^(?:image\/|audio\/|video\/|font\/|application\/(?:pdf|zip|gzip))/i;

export function readBody(response: InboundResponse, secrets: readonly Secret[]): Answer {
  const { status, truncated } = response;
  const text = textOf(response);
  const json = parseJson(truncated && OPENS_AS_JSON.test(text) ? closeCutJson(text) : text);
  if (text.length > 2 * MAX_DEPTH && nestedDeeperThan(json, MAX_DEPTH)) {
    throw new Failure("bad_response", `The response is nested more than ${MAX_DEPTH} deep.`, { status });
  }
  // A number that was cut is still a number, and the wrong one.
  const whole = json !== undefined && (!truncated || typeof json === "object");
  return {
    status,
    json: whole ? redactJson(json, text, secrets) : describe(response, text, secrets),
    truncated,
    cached: false,
  };
}

/** The body as text with no secret in it. Secrets go before anything is cut, so that none is left in half. */
export function redactedTextOf(response: InboundResponse, secrets: readonly Secret[]): string {
  const text = redactText(textOf(response), secrets);
  return response.truncated ? withoutCutSecret(text, secrets) : text;
}

export function excerptOf(response: InboundResponse, secrets: readonly Secret[]): string {
  if (isBinary(response, textOf(response))) return "";
  return cutToBytes(redactedTextOf(response, secrets).trim(), EXCERPT_BYTES);
}

function describe(response: InboundResponse, text: string, secrets: readonly Secret[]): Json {
  if (!/\S/.test(text)) return null;
  if (!isBinary(response, text)) return { result: redactedTextOf(response, secrets) };
  const declared = response.truncated ? Number(headerOf(response.headers, "content-length")) : 0;
  return { content_type: redactText(typeOf(response), secrets), bytes: Math.max(declared || 0, response.body.length) };
}

function typeOf({ headers }: InboundResponse): string {
  return headerOf(headers, "content-type") ?? "application/octet-stream";
}

function isBinary(response: InboundResponse, text: string): boolean {
  const type = typeOf(response);
  return BINARY_TYPE.test(type) || text.includes("\0") || (!/^text\/|json|xml/i.test(type) && text.includes("\ufffd"));
}

export function textOf({ headers, body, truncated }: InboundResponse): string {
  // The mark comes first: Java's "UTF-16" is big-endian, and many servers declare Latin-1 whatever they send.
  const declared = /charset="?([\w-]+)/i.exec(headerOf(headers, "content-type") ?? "")?.[1];
  const charset = markedEncoding(body) ?? declared ?? "utf-8";
  if (!truncated && /^utf-?8$/i.test(charset)) return UTF8.decode(body);
  // As a stream, a character that was cut in half is held back rather than turned into U+FFFD.
  return decoderFor(charset).decode(body, { stream: true });
}
