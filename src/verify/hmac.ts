import { VerificationError } from "./error.js";

/** One secret, or several while one is being replaced. Entries that are not set are skipped. */
export type Secrets = string | undefined | readonly (string | undefined)[];

export type Bytes = Uint8Array<ArrayBuffer>;

type Key = Awaited<ReturnType<typeof crypto.subtle.importKey>>;

const encoder = new TextEncoder();

export function utf8(text: string): Bytes {
  return encoder.encode(text);
}

/** Refuses to go on without a secret: an unset variable must not turn into a key that anyone can guess. */
export function importKeys(secrets: Secrets, option: string): Promise<Key[]> {
  const given = [secrets].flat().filter((secret): secret is string => typeof secret === "string" && secret !== "");
  if (given.length === 0) throw new VerificationError("invalid_options", `The option "${option}" is empty or not set.`);
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  return Promise.all(given.map((secret) => crypto.subtle.importKey("raw", utf8(secret), algorithm, false, ["verify"])));
}

/** Web Crypto compares in constant time, and every key is tried, so timing tells nothing of any of them. */
export async function signedByAny(keys: Key[], signature: Bytes, message: Bytes): Promise<boolean> {
  const matches = await Promise.all(keys.map((key) => crypto.subtle.verify("HMAC", key, signature, message)));
  return matches.includes(true);
}

/** Compares in constant time, by way of a signature under the given text. */
export async function equalsAny(keys: Key[], text: string): Promise<boolean> {
  // HMAC pads a short key with zero bytes, so a text that holds one would match a key that it does not equal.
  if (text === "" || text.includes("\0")) return false;
  const key = await crypto.subtle.importKey("raw", utf8(text), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const message = crypto.getRandomValues(new Uint8Array(16));
  return signedByAny(keys, new Uint8Array(await crypto.subtle.sign("HMAC", key, message)), message);
}
