import { createHmac, type KeyObject } from "node:crypto";

export interface SignedParts {
  timestamp: string;
  requestId: string;
  method: string;
  /** Path and query, as sent. */
  target: string;
  /** The identity token, or nothing. */
  identity: string;
  body: string;
}

export interface IdentityClaims {
  iss: string;
  iat: number;
  exp: number;
  sub: string;
  email?: string;
  phone?: string;
  name?: string;
  workspaceId: string;
  channel: string;
  verified: boolean;
  identitySource?: string;
}

const JWT_HEADER = Buffer.from('{"alg":"HS256","typ":"JWT"}').toString("base64url");

/** What follows `identityStart` in a token. */
export const REST_OF_IDENTITY = /[\w-]*(?:\.[\w-]{0,43})?/y;

/** The first signature is the common timestamp-and-body kind. The second also covers the URL and who is asking. */
export function signRequest(
  key: KeyObject | string,
  parts: SignedParts,
): { signature: string; requestSignature: string } {
  const { timestamp, requestId, method, target, identity, body } = parts;
  return {
    signature: `sha256=${hmac(key, `${timestamp}.${body}`, "hex")}`,
    requestSignature: `v1=${hmac(key, `v1\n${timestamp}\n${requestId}\n${method}\n${target}\n${identity}\n${body}`, "hex")}`,
  };
}

export function signIdentity(key: KeyObject | string, claims: IdentityClaims): string {
  const signed = `${JWT_HEADER}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
  return `${signed}.${hmac(key, signed, "base64url")}`;
}

/** How every identity token of an issuer begins, given that `iss` and `iat` are its first claims. */
export function identityStart(issuer: string): string {
  const claims = Buffer.from(`{"iss":${JSON.stringify(issuer)},"iat":`);
  return `${JWT_HEADER}.${claims.toString("base64url", 0, claims.length - (claims.length % 3))}`;
}

function hmac(key: KeyObject | string, text: string, encoding: "hex" | "base64url"): string {
  return createHmac("sha256", key).update(text).digest(encoding);
}
