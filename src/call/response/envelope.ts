import { isDeepStrictEqual } from "node:util";
import { isObject, type Json, type JsonObject, leavesOf } from "../../protocol/json.js";
import { fieldName } from "./reason.js";

/** What a 2xx answer to a write says went wrong. With `partly`, it also reports something done. */
export interface Refusal {
  part: Json;
  partly: boolean;
}

const FLAGS = ["success", "ok", "succeeded", "successful", "issuccess"];
const ERRORS = ["error", "errors", "usererrors", "errormessage", "errormsg", "errorcode", "errcode", "haserrors"];
const STATUSES = ["status", "result", "outcome", "ack"];
const HTTP_STATUSES = ["status", "statuscode", "code"];
const EXPLANATIONS = ["message", "msg", "reason", "failurereason", "failuremessage"];
const WRAPPERS = ["data", "result", "response"];

const NO = /^(?:false|0|no)$/i;
const FAILED = /^(?:error(?::.*)?|fail|failed|failure|false)$/is;
const HTTP_ERROR = /^[45]\d\d$/;
/** How APIs fill an error field when there is no error. */
const ALL_IS_WELL = /^(?:|false|0+|20[0-4]|ok|none|null|success(?:ful)?|no[ _]?errors?)\.?$/i;

/**
 * Finds the usual ways in which an API refuses a write inside a 2xx, such as `{ "success": false }`.
 * `sent` holds the request's own fields by `fieldName`: an answer that repeats one is showing the record.
 */
export function refusalIn(json: Json, sent: ReadonlyMap<string, unknown>, isGraphQl: boolean): Refusal | undefined {
  function inAll(parts: Json[]): Refusal | undefined {
    const refusals = parts.map((part) => (isObject(part) ? inObject(part) : undefined));
    const first = refusals.find(Boolean);
    return first && { part: first.part, partly: refusals.some((refusal) => !refusal || refusal.partly) };
  }

  function inObject(part: JsonObject): Refusal | undefined {
    const fields = new Map(Object.entries(part).map(([key, value]) => [fieldName(key), value]));
    const under = (names: string[]): Json[] =>
      names.map((name) => (isDeepStrictEqual(fields.get(name), sent.get(name)) ? null : (fields.get(name) ?? null)));
    const says = (names: string[], pattern: RegExp): boolean =>
      under(names).some((value) => typeof value !== "object" && pattern.test(String(value)));

    if (says(FLAGS, NO)) return { part, partly: false };
    if (under(FLAGS).includes(true)) return undefined;
    const results = isGraphQl && part === json && isObject(part.data) ? Object.values(part.data) : [];
    if (leavesOf(under(ERRORS)).some((leaf) => !ALL_IS_WELL.test(String(leaf))))
      return { part, partly: leavesOf(results).length > 0 };
    // The status of a record is its own: a note can be added to an order whose payment has failed.
    const isRecord = [...fields.keys()].some((name) => name === "id" || name === "uuid");
    const failed = says(STATUSES, FAILED) || says(HTTP_STATUSES, HTTP_ERROR);
    if (failed && (!isRecord || says(EXPLANATIONS, /\S/))) return { part, partly: false };
    if (results.length > 0) return inAll(results);
    const wrapped = isRecord && !fields.has("jsonrpc") ? undefined : under(WRAPPERS).find(isObject);
    return isObject(wrapped) ? inObject(wrapped) : undefined;
  }

  return json === false ? { part: json, partly: false } : inAll([json].flat());
}
