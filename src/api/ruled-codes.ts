import type { FailureCode } from "../protocol/result.js";

/** The codes of calls that a tool's rules stopped, as its owner meant them to. */
export const RULED_CODES: readonly string[] = [
  "refused_by_rule",
  "needs_team",
  "terms_changed",
] satisfies FailureCode[];
