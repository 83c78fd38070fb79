import { VerificationError } from "./error.js";
import { type Bytes, importKeys, type Secrets, signedByAny, utf8 } from "./hmac.js";

/** Who is asking: the claims of the identity token. */
export interface Identity {
  iss: string;
  iat: number;
  exp: number;
  /** The same for one person across conversations. */
  sub: string;
  /** When false, the visitor could be anyone, and there is no `email` or `phone`. */
  verified: boolean;
  email?: string;
  phone?: string;
  name?: string;
  workspaceId: string;
  channel: string;
  identitySource?: string;
}

export interface IdentityOptions {
  secret: Secrets;
  /** `spliceai` when left out. */
  issuer?: string;
  /** Refuse a visitor who has proven nothing. */
  requireVerified?: boolean;
  /** The current time, for tests. */
  now?: Date | number;
}

/** Checks an identity token on its own, for an API that authenticates the call in another way, such as OAuth. */
export async function verifyIdentity(token: string | null | undefined, options: IdentityOptions): Promise<Identity> {
  const keys = await importKeys(options.secret, "secret");
  const [, header, payload, signature] = /^([\w-]+)\.([\w-]+)\.([\w-]{43})$/.exec(token ?? "") ?? [];
  if (!header || !payload || !signature) {
    throw new VerificationError("bad_identity", "The identity token is missing or is not an HS256 JWT.");
  }
  if (!(await signedByAny(keys, fromBase64Url(signature), utf8(`${header}.${payload}`)))) {
    throw new VerificationError("bad_identity", "The identity token was signed with another key.");
  }

  const identity = readPart<Identity>(payload);
  if (readPart<{ alg: string }>(header)?.alg !== "HS256" || typeof identity?.exp !== "number") {
    throw new VerificationError("bad_identity", "The identity token is not an HS256 JWT with an expiry.");
  }
  if (identity.iss !== (options.issuer ?? "spliceai")) {
    throw new VerificationError("bad_identity", "The identity token is from another issuer.");
  }
  if (!(Number(options.now ?? Date.now()) / 1000 < identity.exp)) {
    throw new VerificationError("expired_identity", "The identity token has expired.");
  }
  if (options.requireVerified && identity.verified !== true) {
    throw new VerificationError("unverified_identity", "The visitor has not proven who they are.");
  }
  return identity;
}

function readPart<T>(part: string): T | undefined {
  try {
    return JSON.parse(new TextDecoder().decode(fromBase64Url(part)));
  } catch {
    return undefined;
  }
}

function fromBase64Url(text: string): Bytes {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}
