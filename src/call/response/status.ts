import { type Delivery, headerOf, type InboundResponse } from "../../egress/send.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { Call } from "../call-state.js";
import { cancelled } from "../deadline.js";
import { Failure } from "../failure.js";
import { mayShowAnyRecord, notFound } from "../ownership.js";
import { excerptOf, redactedTextOf } from "../read-body.js";
import type { Draft } from "../request/draft.js";
import { quotable, reasonIn } from "./reason.js";

const FIXES: Record<number, string> = {
  401: " Check the tool's auth against what the API expects.",
  403: " Check that the credential may do this.",
  404: " If the record exists, check the tool's url.",
  405: " Check the tool's method.",
  415: " Check the tool's body_format.",
};

const HIDES_A_RECORD = [404, 410];
/** Refusals of what was asked. The other statuses are about the tool's setup, or say whether a record exists. */
const HAS_A_REASON = [400, 402, 409, 412, 413, 422, 423, 424, 428, 429, 451];

/** Gives the response of a request that succeeded, and ends the call for any other. */
export function successOf(call: Call, { effect }: Draft, delivery: Delivery): InboundResponse {
  const { error, response } = delivery;
  if (response && response.status >= 300) throw statusFailure(call, effect, response);
  // A write that got its 2xx has happened, whatever became of the body.
  if (response && (!error || effect === "write")) return response;
  const message = error?.message ?? "";
  if (error && effect === "write" && delivery.sent) throw unknownOutcome(message);
  if (call.options.signal?.aborted) throw cancelled();
  if (error?.code === "timeout") {
    throw new Failure(
      "timeout",
      `${message} The limit is timeout_ms: ${call.tool.definition.timeout_ms}; slower work needs a job.`,
    );
  }
  const code = error?.code === "egress_refused" || error?.code === "bad_response" ? error.code : "unreachable";
  throw new Failure(code, message, { status: response?.status });
}

function statusFailure(call: Call, effect: Draft["effect"], response: InboundResponse): Failure {
  const { status, headers } = response;
  if (HIDES_A_RECORD.includes(status) && mayShowAnyRecord(call)) return notFound();
  const said = excerptOf(response, call.secrets);
  const detail = `The API answered ${status}.${FIXES[status] ?? ""}${said && ` It said: ${said}`}`;
  if (effect === "write" && (status === 303 || status >= 500)) return unknownOutcome(detail, status);
  const location = headerOf(headers, "location");
  if (status < 400 && location) {
    return new Failure(
      "redirected",
      `The API redirects to ${location} (${status}). Redirects are not followed: put the final address in url.`,
      { status },
    );
  }
  const refused = status === 401 || status === 403;
  if (refused && call.tool.plan.usesUserToken) return new Failure("signed_out", detail, { status });
  if (status === 403 && mayWantEmail(call)) return new Failure("verification_required", detail, { status });
  const mayTell = status >= 400 && status < 500 && !refused && said !== "" && !mayShowAnyRecord(call);
  const text = `The service answered with error ${status}.`;
  if (!mayTell) return new Failure("http_error", detail, { status, text });
  const body = redactedTextOf(response, call.secrets);
  const reason = HAS_A_REASON.includes(status) ? reasonIn(parseJson(body) ?? body, call) : undefined;
  return new Failure("http_error", detail, {
    status,
    text: `${text} It said: ${quotable(said, reason, call)}`,
    reason,
  });
}

/** Many APIs know their customers by email, which a caller's identity token lacks. A job's 403 may come after it began. */
function mayWantEmail({ tool: { definition }, context: { visitor } }: Call): boolean {
  const hasOnlyPhone = visitor?.verified === true && !!visitor.phone && !visitor.email;
  return hasOnlyPhone && definition.forward_identity && !definition.job;
}

function unknownOutcome(cause: string, status?: number): Failure {
  return new Failure(
    "outcome_unknown",
    `The write may have been carried out: look it up by its Idempotency-Key. ${cause}`,
    { status },
  );
}
