import { pathOf } from "../protocol/card-fields.js";
import { type CallFailure, type CallSuccess, STILL_RUNNING } from "../protocol/result.js";
import { isWithin, valueAt } from "../tool/path.js";
import type { AuditEntry } from "./audit.js";
import { type Call, readerOf } from "./call-state.js";
import { buildCard } from "./card.js";
import { Failure } from "./failure.js";
import type { Waiting } from "./job.js";
import { keepOwnRecords, type Owner } from "./ownership.js";
import type { Answer } from "./read-body.js";
import { redactText } from "./redact.js";
import { checkEnvelope } from "./response/api-error.js";
import { textForModel } from "./response/fit.js";
import { isEmpty, keepFields } from "./response/select.js";

const ACCEPTED = "The service accepted the request, but its result could not be read. Do not say that it failed.";

/** Shapes an answer: ownership, then the selected part and its fields, then what the model reads and the card. */
export function succeed(call: Call, answer: Answer | Waiting, owner: Owner | undefined): CallSuccess {
  if ("pending" in answer) {
    const durationMs = elapsed(call.startedAt);
    return {
      ok: true,
      ...answer,
      data: null,
      text: STILL_RUNNING,
      empty: false,
      truncated: false,
      cached: false,
      durationMs,
    };
  }
  checkEnvelope(call, answer);
  const { definition, profile } = call.tool;
  const { response_path: path = "", response_fields: fields } = definition;
  const { status, truncated, cached } = answer;
  const partPath = valueAt(answer.json, path) === undefined ? "" : path;
  const response = owner ? keepOwnRecords(answer.json, partPath, owner) : answer.json;
  const part = valueAt(response, partPath) ?? null;
  const data = fields?.length ? keepFields(part, fields) : part;
  const text = textForModel(definition.response_description, data, truncated);
  const empty = !truncated && isEmpty(data);
  const card =
    definition.card &&
    buildCard(
      definition.card,
      response,
      { ...readerOf(call), translations: definition.translations },
      owner && {
        whole: answer.json,
        title: empty || isWithin(pathOf(definition.card.title) ?? partPath, partPath) ? undefined : profile.displayName,
      },
    );
  const result: CallSuccess = {
    ok: true,
    status,
    data,
    text,
    empty,
    truncated,
    cached,
    durationMs: elapsed(call.startedAt),
  };
  if (card) result.card = truncated ? { ...card, partial: true } : card;
  return result;
}

export function fail(error: unknown, call: Pick<Call, "secrets" | "accepted" | "startedAt">): CallFailure {
  const { code, status, text, message, reason, terms } =
    error instanceof Failure
      ? error
      : new Failure(call.accepted ? "bad_response" : "unavailable", `The call stopped: ${String(error)}`);
  // After a 2xx, only the API itself may say that a write did not happen.
  const accepted = call.accepted && code !== "api_error" && code !== "job_failed" && code !== "outcome_unknown";
  return {
    ok: false,
    code,
    ...(status !== undefined && { status }),
    ...(accepted && { accepted }),
    ...(reason && !accepted && { reason }),
    ...(terms && { terms }),
    text: accepted ? ACCEPTED : redactText(text, call.secrets),
    detail: redactText(message, call.secrets),
    durationMs: elapsed(call.startedAt),
  };
}

export function auditEntry(
  call: Call,
  { code, status, durationMs }: Pick<AuditEntry, "code" | "status" | "durationMs">,
): AuditEntry {
  const { tool, context, options, runtime, id } = call;
  return {
    id,
    time: Math.round(runtime.now() - durationMs),
    workspaceId: tool.settings.workspaceId,
    tool: tool.profile.name,
    revision: tool.profile.revision,
    channel: context.channel ?? "website",
    kind: options.kind,
    conversationId: context.conversationId,
    code,
    status,
    durationMs,
  };
}

function elapsed(startedAt: number): number {
  return Math.round((performance.now() - startedAt) * 10) / 10;
}
