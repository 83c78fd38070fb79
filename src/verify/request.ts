import { VerificationError } from "./error.js";
import { type Bytes, utf8 } from "./hmac.js";

export interface SignedRequest {
  method: string | undefined;
  /** The path and query as they arrived, or the whole URL. */
  url: string | URL | undefined;
  headers: { get(name: string): string | null } | Record<string, string | string[] | undefined>;
  /** The body as it arrived, before any parsing. */
  body?: string | ArrayBuffer | Uint8Array | null;
}

/** The header's value, or an empty string. One that came twice is joined, and so matches no signature. */
export function headerOf({ headers }: SignedRequest, name: string): string {
  if (typeof headers.get === "function") return headers.get(name) ?? "";
  const wanted = name.toLowerCase();
  return Object.entries(headers)
    .flatMap(([key, value]) => (key.toLowerCase() === wanted ? (value ?? []) : []))
    .join(", ");
}

/** The path and query. Cut out as text, because parsing a URL would change how it is encoded. */
export function targetOf({ url }: SignedRequest): string {
  const target = String(url).replace(/^https?:\/\/[^/?#]*/i, "");
  return target.startsWith("/") ? target : `/${target}`;
}

export function bodyOf({ body }: SignedRequest): Uint8Array {
  if (body === undefined || body === null || typeof body === "string") return utf8(body ?? "");
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  if (body instanceof ArrayBuffer) return new Uint8Array(body);
  throw new VerificationError(
    "invalid_options",
    "The body must be the text or bytes that arrived, not parsed JSON or a stream. In Express, use express.raw().",
  );
}

export function followedBy(text: string, body: Uint8Array): Bytes {
  const head = utf8(text);
  const message = new Uint8Array(head.length + body.length);
  message.set(head);
  message.set(body, head.length);
  return message;
}
