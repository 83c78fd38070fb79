import { isObject, type Json } from "../../../protocol/json.js";
import type { CallResult, FailureCode } from "../../../protocol/result.js";
import type { ToolDefinition } from "../../../tool/definition.js";
import { isIndex, parsePath } from "../../../tool/path.js";

export interface Mock {
  status: number;
  body?: Json;
}

const NEVER_LEFT: FailureCode[] = [
  "unknown_tool",
  "unavailable",
  "verification_required",
  "other_identity",
  "signed_out",
  "missing_value",
  "invalid_arguments",
  "refused_by_rule",
  "rule_undecided",
  "terms_changed",
  "needs_team",
];

/** A response that gives this result again. It holds only the part that the tool selects, since no more is kept. */
export function mockOf(result: CallResult, tool?: ToolDefinition): Mock | undefined {
  if (!result.ok) {
    const { code, status = 0 } = result;
    if (status >= 300) return { status };
    if (NEVER_LEFT.includes(code)) return undefined;
    return { status: code === "not_found" ? 404 : 503 };
  }
  const { status, data, pending } = result;
  const { job, response_path = "" } = tool ?? {};
  if (job && pending) return { status, body: placed(pending.id, parsePath(job.id_path)) };
  const body = placed(data, parsePath(response_path));
  return { status, body: job ? placed([job.done].flat()[0] ?? null, parsePath(job.status_path), body) : body };
}

/** `root` with `value` at a path. */
function placed(value: Json, [segment, ...rest]: string[], root?: Json): Json {
  if (segment === undefined) return value;
  if (isIndex(segment) && !isObject(root)) {
    const list = Array.isArray(root) ? root : [];
    const index = Number(segment);
    const length = Math.max(list.length, index + 1);
    return Array.from({ length }, (_, at) => (at === index ? placed(value, rest, list[at]) : (list[at] ?? null)));
  }
  const object = isObject(root) ? root : {};
  return { ...object, [segment]: placed(value, rest, object[segment]) };
}
