export type VerificationCode =
  | "missing_signature"
  | "stale_timestamp"
  | "bad_signature"
  | "bad_bearer"
  | "bad_identity"
  | "expired_identity"
  | "unverified_identity"
  | "invalid_options";

/** The request must be refused. The message holds no secret and nothing from the request. */
export class VerificationError extends Error {
  override readonly name = "VerificationError";
  readonly code: VerificationCode;
  /** The HTTP status to answer with. Express and Fastify use it as it is. */
  readonly status: 401 | 403 | 500;

  constructor(code: VerificationCode, message: string) {
    super(message);
    this.code = code;
    this.status = code === "invalid_options" ? 500 : code === "unverified_identity" ? 403 : 401;
  }
}
