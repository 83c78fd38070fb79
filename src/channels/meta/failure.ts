import type { Json } from "../../protocol/json.js";
import type { SendResult } from "../adapter.js";
import { textAt } from "./fields.js";

export type Failure = Exclude<SendResult, { status: "sent" }>;

const TOKEN = "190";
const RATE_LIMITS = new Set(["4", "17", "32", "613", "80007", "130429", "131056"]);
const WINDOW_CLOSED = "The 24 hours after the visitor's last message are over.";
const CAUSES = new Map([
  [TOKEN, "The access token has expired or was revoked. Save a new one."],
  ["131047", WINDOW_CLOSED],
  ["2534022", WINDOW_CLOSED],
  ["2018278", WINDOW_CLOSED],
  ["131030", "A test number can write only to the numbers on its list."],
]);

export function failureOf(error: Json | undefined, httpStatus: number): Failure {
  const code = textAt(error, "code") ?? "";
  const text = code ? describeError(error) : `Meta answered ${httpStatus}.`;
  if (httpStatus === 429 || RATE_LIMITS.has(code)) return { status: "later", error: text };
  // A server error does not say whether the message left.
  if (httpStatus >= 500) return { status: "outcome_unknown", error: text };
  return { status: "failed", error: text, isFault: code === TOKEN || httpStatus === 401 };
}

/** The cause in our words where we know it, then in Meta's. */
export function describeError(error: Json | undefined): string {
  const code = textAt(error, "code") ?? "unknown";
  const cause = CAUSES.get(textAt(error, "error_subcode") ?? "") ?? CAUSES.get(code);
  const theirs = textAt(error, "error_data", "details") ?? textAt(error, "message") ?? textAt(error, "title");
  return [cause, `Meta's error ${code}: ${theirs ?? "no reason was given."}`].filter(Boolean).join(" ");
}
