export type EgressCode = "egress_refused" | "unreachable" | "timeout" | "bad_response" | "http_error" | "too_large";

export class EgressError extends Error {
  readonly code: EgressCode;
  /** The HTTP status, where a download was answered with an error. */
  readonly status?: number;

  constructor(code: EgressCode, message: string, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
  }

  static from(error: Error): EgressError {
    if (error instanceof EgressError) return error;
    // Trying several addresses fails with one error for each, and no message of its own.
    const cause: Error = error instanceof AggregateError ? error.errors[0] : error;
    const hint = /certificate/i.test(cause.message) ? " For a private authority, the operator passes --ca FILE." : "";
    return new EgressError("unreachable", `The connection failed: ${cause.message.trim()}.${hint}`);
  }
}

/** A refusal that may pass by itself, since a resolver can fail for a moment. */
export class UnresolvedError extends EgressError {
  constructor(host: string) {
    super("egress_refused", `${host} does not resolve to an address. Check its spelling and its DNS records.`);
  }
}
