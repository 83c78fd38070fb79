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
  readonly retryAfterMs: number | undefined;

  constructor(code: ModelErrorCode, message: string, retryAfterMs?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

export const cutShort = (): ModelError => new ModelError("unavailable", "stopped before it had finished");

export const noAnswer = (reason: string): ModelError => new ModelError("refused", `gave no answer (${reason})`);
