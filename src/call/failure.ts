import type { FailureCode } from "../protocol/result.js";
import type { Terms } from "../protocol/rules.js";
import { cutToBytes } from "./response/fit.js";

/** What the model reads when a stage has nothing more exact to say. None of it names a cause on the owner's side. */
const TEXTS: Record<FailureCode, string> = {
  unknown_tool: "There is no such tool.",
  unavailable: "This tool is not available here.",
  verification_required: "The visitor must verify who they are first.",
  other_identity: "Refused: the visitor can reach only their own account. Tell them so.",
  signed_out: "The visitor is signed out. Ask them to sign in and try again.",
  missing_value: "The tool cannot be used, because a value that it needs is not known here.",
  invalid_arguments: "The arguments are not valid.",
  refused_by_rule: "Nothing was sent, because a rule of the business does not allow this. It has no exceptions.",
  rule_undecided: "Nothing was sent, because the rules of the business could not be checked at the moment.",
  needs_team: "Nothing was sent: a person on the team has to approve this first. Do not say that it is done.",
  terms_changed: "Nothing was sent: the details have changed since they were approved, so it needs a new approval.",
  egress_refused: "The service cannot be reached at the moment.",
  auth_failed: "The service cannot be reached at the moment.",
  busy: "The service is busy. Nothing was sent.",
  unreachable: "The service cannot be reached at the moment.",
  timeout: "The service did not answer in time.",
  outcome_unknown:
    "The request was sent, but it is not known whether it was carried out. Do not say that it was or was not.",
  redirected: "The service cannot be reached at the moment.",
  http_error: "The service answered with an error.",
  api_error: "The service answered with an error.",
  not_found: "Nothing like that was found in the visitor's account.",
  bad_response: "The service's answer could not be read.",
  job_failed: "The job failed.",
};

/** Ends a call from any stage. It never leaves the toolbox, which turns it into a result. */
export class Failure extends Error {
  readonly code: FailureCode;
  readonly text: string;
  readonly status?: number;
  readonly reason?: string;
  readonly terms?: Terms;

  constructor(
    code: FailureCode,
    detail: string,
    more: Partial<Pick<Failure, "text" | "status" | "reason" | "terms">> = {},
  ) {
    super(detail);
    this.code = code;
    this.text = more.text ?? TEXTS[code];
    this.status = more.status;
    this.reason = more.reason;
    this.terms = more.terms;
  }
}

export function invalidArguments(problem: string): Failure {
  const shown = cutToBytes(problem, 4096);
  return new Failure("invalid_arguments", shown, { text: `Invalid arguments: ${shown}` });
}
