import type { Card } from "./card.js";
import type { Json } from "./json.js";
import type { Terms } from "./rules.js";

export const FAILURE_CODES = [
  "unknown_tool",
  "unavailable",
  "verification_required",
  "other_identity",
  "signed_out",
  "missing_value",
  "invalid_arguments",
  "refused_by_rule",
  "rule_undecided",
  "needs_team",
  "terms_changed",
  "egress_refused",
  "auth_failed",
  "busy",
  "unreachable",
  "timeout",
  "outcome_unknown",
  "redirected",
  "http_error",
  "api_error",
  "not_found",
  "bad_response",
  "job_failed",
] as const;

export type FailureCode = (typeof FAILURE_CODES)[number];

/** A job that has not finished. Plain JSON, to be stored and given to `toolbox.resume`. */
export interface PendingJob {
  tool: string;
  id: string;
  /** How long the API asked to be left alone, when it sent `Retry-After`. */
  retryAfterMs?: number;
}

/** What a model reads, and history keeps, for a job that has not finished. */
export const STILL_RUNNING =
  "The job has started and is still running. There is no result yet; it will follow when it is ready.";

export interface CallSuccess {
  ok: true;
  status: number;
  /** The selected part of the response. */
  data: Json;
  /** What the model reads. */
  text: string;
  empty: boolean;
  truncated: boolean;
  cached: boolean;
  durationMs: number;
  card?: Card;
  pending?: PendingJob;
}

export interface CallFailure {
  ok: false;
  code: FailureCode;
  status?: number;
  /** What the model reads. */
  text: string;
  /** A rule's message, or the API's own reason for refusing, as one short line that a visitor may read. */
  reason?: string;
  /** With `needs_team` and `terms_changed`: what there is to approve now. */
  terms?: Terms;
  /** The API accepted this write, and what failed came after. It must not be reported as not done. */
  accepted?: true;
  /** The cause and the fix, for the owner. Never shown to a model or a visitor. */
  detail: string;
  durationMs: number;
}

export type CallResult = CallSuccess | CallFailure;
