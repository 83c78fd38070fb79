import { VerificationError } from "./error.js";
import { type Bytes, equalsAny, importKeys, type Secrets, signedByAny } from "./hmac.js";
import { type Identity, type IdentityOptions, verifyIdentity } from "./identity.js";
import { bodyOf, followedBy, headerOf, type SignedRequest, targetOf } from "./request.js";

export type { VerificationCode } from "./error.js";
export type { Identity, IdentityOptions, Secrets, SignedRequest };
export { VerificationError, verifyIdentity };

export interface VerifyOptions extends Omit<IdentityOptions, "secret"> {
  /** The tool's HMAC secret. */
  secret?: Secrets;
  /** In place of `secret`, for a tool with bearer auth: its token. */
  bearer?: Secrets;
  /** The tool's `identity_secret`, if it has one. */
  identitySecret?: Secrets;
  /** `X-Splice-` when left out. */
  headerPrefix?: string;
}

export interface VerifiedCall {
  /** The tool's name. No signature covers it, so decide by the route, not by this. */
  tool: string;
  identity?: Identity;
}

const WINDOW_SECONDS = 300;

/** Checks that a request came from Splicebox, unchanged and just now, and says who is asking. */
export async function verifyRequest(request: SignedRequest, options: VerifyOptions): Promise<VerifiedCall> {
  const prefix = (options.headerPrefix ?? "X-Splice").replace(/-?$/, "-");
  const header = (name: string): string => headerOf(request, prefix + name);

  // A key that is present but unset fails its check; it never switches the check off.
  if ("bearer" in options) await checkBearer(request, options.bearer);
  if ("secret" in options || !("bearer" in options)) await checkSignatures(request, header, options);

  const tool = header("Tool");
  const token = header("Identity");
  if (token) {
    const secret = options.identitySecret ?? options.secret ?? options.bearer;
    return { tool, identity: await verifyIdentity(token, { ...options, secret }) };
  }
  if (options.requireVerified) {
    throw new VerificationError("unverified_identity", "The call carries no identity. Set forward_identity: true.");
  }
  return { tool };
}

async function checkBearer(request: SignedRequest, tokens: Secrets): Promise<void> {
  const keys = await importKeys(tokens, "bearer");
  const token = /^Bearer (.+)$/i.exec(headerOf(request, "Authorization"))?.[1] ?? "";
  if (!(await equalsAny(keys, token)))
    throw new VerificationError("bad_bearer", "The bearer token is missing or wrong.");
}

async function checkSignatures(
  request: SignedRequest,
  header: (name: string) => string,
  options: VerifyOptions,
): Promise<void> {
  const keys = await importKeys(options.secret, "secret");
  const body = bodyOf(request);
  const missing = ["Timestamp", "Request-Id", "Signature", "Request-Signature"].find((name) => !header(name));
  if (missing) throw new VerificationError("missing_signature", `The ${missing} header is missing.`);

  const timestamp = header("Timestamp");
  const age = Number(options.now ?? Date.now()) / 1000 - Number(timestamp);
  if (!/^\d{1,12}$/.test(timestamp) || !(Math.abs(age) <= WINDOW_SECONDS)) {
    throw new VerificationError("stale_timestamp", "The timestamp is more than 5 minutes from this server's clock.");
  }

  const method = String(request.method).toUpperCase();
  const lines = ["v1", timestamp, header("Request-Id"), method, targetOf(request), header("Identity"), ""];
  const [bodyIsSigned, requestIsSigned] = await Promise.all([
    signedByAny(keys, digestOf(header("Signature"), "sha256="), followedBy(`${timestamp}.`, body)),
    signedByAny(keys, digestOf(header("Request-Signature"), "v1="), followedBy(lines.join("\n"), body)),
  ]);
  if (!bodyIsSigned) {
    throw new VerificationError("bad_signature", "The signature does not match: another secret, or a changed body.");
  }
  if (!requestIsSigned) {
    const message = "The request signature does not match: the method, path, query or identity changed on the way.";
    throw new VerificationError("bad_signature", message);
  }
}

/** The bytes of a hex signature, or none when it is malformed. */
function digestOf(value: string, scheme: string): Bytes {
  const hex = value.startsWith(scheme) ? value.slice(scheme.length) : "";
  const pairs = /^[0-9a-f]{64}$/.test(hex) ? hex.match(/../g) : null;
  return Uint8Array.from(pairs ?? [], (pair) => Number.parseInt(pair, 16));
}
