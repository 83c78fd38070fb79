import type { Delivery } from "../egress/send.js";
import { valueAt } from "../tool/path.js";
import type { Call } from "./call-state.js";
import { deliver } from "./deliver.js";
import { Failure } from "./failure.js";
import { auditEntry } from "./outcome.js";
import type { Draft } from "./request/draft.js";
import { cutToBytes } from "./response/fit.js";
import { type Answer, readBody } from "./response/read.js";
import { keep, reuse, shelfFor } from "./response/reuse.js";
import { isEmpty } from "./response/select.js";
import { successOf } from "./response/status.js";

/** Gets the answer to a request, from the cache or from the API. */
export async function exchange(call: Call, draft: Draft): Promise<Answer> {
  const shelf = shelfFor(call, draft);
  const cached = shelf && reuse(call, draft, shelf);
  if (cached) return cached;

  const delivery = await (draft.effect === "write"
    ? write(call, draft)
    : deliver(call, draft, call.id, call.tool.definition.timeout_ms));
  const answer = answerOf(call, draft, delivery);
  if (shelf && delivery.response) keep(call, draft, shelf, answer, delivery.response.headers);
  return answer;
}

export function answerOf(call: Call, draft: Draft, delivery: Delivery): Answer {
  const response = successOf(call, draft, delivery);
  if (draft.effect === "write") call.accepted = true;
  const answer = readBody(response, call.secrets);
  const { error_paths: paths } = call.tool.definition;
  for (const path of paths ?? []) {
    const error = valueAt(answer.json, path);
    // `"error": false` and `"errorCode": 0` are how some APIs say that all is well.
    if (!error || isEmpty(error)) continue;
    const said = cutToBytes(JSON.stringify(error), 2048);
    const text = `The service reported an error: ${said}`;
    throw new Failure("api_error", `The response has an error at ${path}: ${said}`, { status: answer.status, text });
  }
  // The part that was cut off may be the one that says it failed.
  if (paths?.length && answer.truncated && draft.effect === "write") {
    throw new Failure(
      "outcome_unknown",
      "The response was cut before its error_paths could be read. Raise max_response_kb.",
      { status: answer.status },
    );
  }
  return answer;
}

async function write(call: Call, draft: Draft): Promise<Delivery> {
  const { runtime, tool } = call;
  await runtime.audit
    ?.beforeWrite?.(auditEntry(call, { code: "outcome_unknown", durationMs: 0 }))
    .catch((error: Error) => {
      throw new Failure(
        "unavailable",
        `The write was not sent, because it could not be entered in the audit log: ${error.message}`,
      );
    });
  try {
    return await deliver(call, draft, call.id, tool.definition.timeout_ms);
  } finally {
    emptyCacheFor(call);
  }
}

export function emptyCacheFor({ runtime, tool: { settings, plan } }: Call): void {
  runtime.responses.empty(settings.workspaceId, plan.origin);
  runtime.onWrite?.(settings.workspaceId, plan.origin);
}
