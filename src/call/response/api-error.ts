import { isObject, type Json, leavesOf } from "../../protocol/json.js";
import { valueAt, valuesAt } from "../../tool/path.js";
import type { Call } from "../call-state.js";
import { Failure } from "../failure.js";
import { mayShowAnyRecord } from "../ownership.js";
import type { Answer } from "../read-body.js";
import { vendorAdvice } from "../vendor-advice.js";
import { refusalIn } from "./envelope.js";
import { cutToBytes } from "./fit.js";
import { quotable, reasonIn, valuesSent } from "./reason.js";
import { isEmpty } from "./select.js";

/** Ends the call if a 2xx response has an error at one of the tool's `error_paths`. */
export function checkErrorPaths(call: Call, answer: Answer): void {
  const found = reportedError(answer.json, call.tool.definition.error_paths);
  if (found) throw apiError(call, answer, found.error, `The response has an error at ${found.path}`);
}

/** The first error that a response has at one of these paths. */
export function reportedError(json: Json, paths: readonly string[] = []): { path: string; error: Json } | undefined {
  for (const path of paths) {
    // A batch reports its errors in each element of a list.
    const error = [valueAt(json, path) ?? null, ...valuesAt(json, path)].find(isError);
    if (error !== undefined) return { path, error };
  }
  return undefined;
}

/** Ends a write whose last answer is a refusal in one of the usual forms. A tool's `error_paths` replace this check. */
export function checkEnvelope(call: Call, answer: Answer): void {
  const { definition } = call.tool;
  if (call.tool.profile.effect === "read" || definition.error_paths) return;
  const body = isObject(definition.body_template) ? definition.body_template : {};
  const refusal = refusalIn(answer.json, {
    toolName: definition.name,
    sent: new Set([...leavesOf(body).map(String), ...valuesSent(call)]),
    isGraphQl: typeof body.query === "string",
    created: answer.status === 201,
  });
  if (!refusal) return;
  const cause = "The response reports a failure (if it is none, set error_paths)";
  if (!refusal.inDoubt) throw apiError(call, answer, refusal.part, cause);
  throw new Failure("outcome_unknown", `${cause}, but also a result: ${shown(answer.json)}`, { status: answer.status });
}

function apiError(call: Call, { status, json }: Answer, error: Json, cause: string): Failure {
  const said = shown(error);
  const advice = vendorAdvice(said);
  if (advice) return new Failure("api_error", `${advice} ${cause}: ${said}`, { status });
  if (mayShowAnyRecord(call)) return new Failure("api_error", `${cause}: ${said}`, { status });
  // An error that is only a flag or a number has its words beside it.
  const reason = reasonIn(typeof error === "object" || typeof error === "string" ? { error } : json, call);
  return new Failure("api_error", `${cause}: ${said}`, {
    status,
    reason,
    text: `The service reported an error: ${quotable(said, reason, call)}`,
  });
}

function shown(json: Json): string {
  return cutToBytes(JSON.stringify(json), 2048);
}

/** `"error": false` and `"errorCode": 0` are how some APIs say that all is well. */
function isError(value: Json): boolean {
  return Boolean(value) && !isEmpty(value);
}
