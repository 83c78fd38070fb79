import type { Delivery, InboundResponse } from "../egress/send.js";
import type { Call } from "./call-state.js";
import { cancelled, within } from "./deadline.js";
import { deliver } from "./deliver.js";
import { Failure } from "./failure.js";
import { notify } from "./notify.js";
import { auditEntry } from "./outcome.js";
import { type Answer, readBody } from "./read-body.js";
import type { Draft } from "./request/draft.js";
import { checkErrorPaths } from "./response/api-error.js";
import { keep, reuse, shelfFor } from "./response/reuse.js";
import { successOf } from "./response/status.js";

/** Gets the answer to a request, from the cache or from the API. */
export async function exchange(call: Call, draft: Draft): Promise<Answer> {
  if (call.options.signal?.aborted) throw cancelled();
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
  const answer = readAnswer(call, draft, response);
  const { error_paths: paths } = call.tool.definition;
  checkErrorPaths(call, answer);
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

/** A write that was accepted has happened, even if its body cannot be read. */
function readAnswer(call: Call, draft: Draft, response: InboundResponse): Answer {
  try {
    return readBody(response, call.secrets);
  } catch (error) {
    if (draft.effect === "read") throw error;
    return { status: response.status, json: null, truncated: true, cached: false };
  }
}

async function write(call: Call, draft: Draft): Promise<Delivery> {
  const deadline = performance.now() + call.tool.definition.timeout_ms;
  if (call.runtime.audit?.beforeWrite) await enterInAuditLog(call);
  try {
    return await deliver(call, draft, call.id, deadline - performance.now());
  } finally {
    emptyCacheFor(call);
  }
}

async function enterInAuditLog(call: Call): Promise<void> {
  const { runtime, tool, options } = call;
  try {
    const entering = runtime.audit?.beforeWrite?.(auditEntry(call, { code: "outcome_unknown", durationMs: 0 }));
    const late = (): Error => new Error("it took too long");
    await within(Promise.resolve(entering), tool.definition.timeout_ms, late, options.signal);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("unavailable", `The write was not sent, because the audit log did not take it (${error}).`);
  }
}

export function emptyCacheFor({ runtime, tool: { settings, plan } }: Call): void {
  runtime.responses.empty(settings.workspaceId, plan.origin);
  notify(runtime, () => runtime.onWrite?.(settings.workspaceId, plan.origin));
}
