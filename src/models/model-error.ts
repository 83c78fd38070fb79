export type ModelErrorCode =
  /** No answer, a 429 or a 5xx, or a stream that broke off. Another try may work. */
  | "unavailable"
  | "timeout"
  /** The key, the address or the model's name is wrong, so every request will fail. */
  | "misconfigured"
  /** This prompt was turned down. Others may do. */
  | "refused"
  /** The provider could not parse its own model's call, and so kept it back. */
  | "malformed"
  /** Not asked, because it has been failing. */
  | "skipped";

/** Holds no key, no prompt and no cause, so that it is safe to log and to keep in a trace. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly code: ModelErrorCode;
  /** Whether any other prompt would have failed too. False when that is not known. */
  readonly outage: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(code: ModelErrorCode, message: string, details: { outage?: boolean; retryAfterMs?: number } = {}) {
    super(message);
    this.code = code;
    this.outage = details.outage ?? false;
    this.retryAfterMs = details.retryAfterMs;
  }
}
