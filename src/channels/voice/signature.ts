import { createHmac, timingSafeEqual } from "node:crypto";

export const SIGNATURE_HEADER = "x-twilio-signature";

/** `url` is the public one, whatever a proxy has made of it. A socket's handshake has no fields. */
export function isSigned(token: string, url: string, fields: URLSearchParams, signature = ""): boolean {
  const given = Buffer.from(signature);
  const signed = signedFields(fields);
  return spellings(url).some((spelling) => {
    const expected = Buffer.from(createHmac("sha1", token).update(spelling).update(signed).digest("base64"));
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}

/** By name and then by value, and a repeated pair once. */
function signedFields(fields: URLSearchParams): string {
  const values = new Map<string, Set<string>>();
  for (const [name, value] of fields) values.set(name, (values.get(name) ?? new Set()).add(value));
  const pairs = (name: string): string[] => [...(values.get(name) ?? [])].sort().map((value) => name + value);
  return [...values.keys()].sort().flatMap(pairs).join("");
}

/** Twilio signs some addresses with the port and some without. */
function spellings(url: string): string[] {
  const { protocol, hostname, port } = new URL(url);
  const rest = url.replace(/^\w+:\/\/[^/]+/, "");
  const number = port || (protocol.endsWith("s:") ? "443" : "80");
  return [`${protocol}//${hostname}${rest}`, `${protocol}//${hostname}:${number}${rest}`];
}
