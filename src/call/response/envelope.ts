import { isObject, type Json, type JsonObject, leavesOf } from "../../protocol/json.js";
import { fieldName } from "./reason.js";

/** What a 2xx answer to a write says went wrong. With `inDoubt`, it also shows a sign that something was done. */
export interface Refusal {
  part: Json;
  inDoubt: boolean;
}

/** What is known of the write that was answered. */
export interface Write {
  toolName: string;
  /** The values in the request, as text. An answer that repeats one is showing the record. */
  sent: ReadonlySet<string>;
  isGraphQl: boolean;
  /** The answer's status was 201 Created. */
  created: boolean;
}

const FLAGS = /^(?:ok|succeeded|(?:is)?success(?:ful)?)$/;
const ERRORS = /^(?:(?:user|has|is)?errors?|err(?:or)?(?:message|msg|code|description)|fault)$/;
const STATUSES = /^(?:status|result|outcome|ack)$/;
const CODES = /^(?:status|statuscode|code)$/;
const EXPLANATIONS = /^(?:msg|(?:failure)?(?:message|reason))$/;
const WRAPPERS = /^(?:data|result|response)$/;
/** What an API adds to any answer, a refusal too. */
const ABOUT_THE_ANSWER =
  /^(?:(?:request|trace|correlation|error)id|jsonrpc|timestamp|time|path|type|details?|warnings?)$/;

const YES = /^(?:true|1|yes)$/i;
const NO = /^(?:false|0|no)$/i;
const SUCCEEDED = /^(?:ok|success(?:ful)?|succeeded|created)$/i;
const FAILED = /^(?:error(?::.*)?|fail|failed|failure|false|nok|rejected|declined|denied)$/is;
const HTTP_ERROR = /^[45]\d\d$/;
/** How APIs fill an error field when there is no error. */
const ALL_IS_WELL = /^(?:|-|false|0+|20[0-4]|ok|none|null|n\/a|success(?:ful)?|no[ _]?errors?)\.?$/i;

/** Finds the usual ways in which an API refuses a write inside a 2xx, such as `{ "success": false }`. */
export function refusalIn(json: Json, write: Write): Refusal | undefined {
  return json === false ? { part: json, inDoubt: false } : inAll([json].flat(), write);
}

function inAll(parts: Json[], write: Write): Refusal | undefined {
  const refusals = parts.map((part) => (isObject(part) ? inObject(part, write) : undefined));
  const first = refusals.find(Boolean);
  return first && { part: first.part, inDoubt: refusals.some((refusal) => !refusal || refusal.inDoubt) };
}

function inObject(part: JsonObject, write: Write): Refusal | undefined {
  const { toolName, sent, isGraphQl, created } = write;
  const fields = Object.entries(part)
    .filter(([, value]) => value !== null && !(typeof value === "string" && sent.has(value)))
    .map(([key, value]) => ({ name: fieldName(key), value }));
  const under = (names: RegExp): Json[] => fields.flatMap(({ name, value }) => (names.test(name) ? [value] : []));
  const says = (names: RegExp, pattern: RegExp): boolean =>
    under(names).some((value) => typeof value !== "object" && pattern.test(String(value)));
  // `cancelled` is the deed of `cancel_order`, and `declined` that of a write that sends "decline".
  const isDeed = (word: Json, verbs = [toolName]): boolean =>
    typeof word === "string" && /ed$/i.test(word) && verbs.some((verb) => stemOf(verb) === stemOf(word));

  const ids = Object.keys(part).filter((key) => isId(key) && !ABOUT_THE_ANSWER.test(fieldName(key)));
  const isAskedFor = ids.some((key) => sent.has(String(part[key])));
  const data = fields.filter(({ name }) => !isEnvelopeField(name) && !ids.some((key) => fieldName(key) === name));
  // A record's `error` or `status` may be its own: a note can be added to an order whose payment has failed.
  const hasState = says(/^status$/, /^\D/) && !says(STATUSES, FAILED);
  const isRecord = ids.length > 0 && (data.length > 0 || hasState);
  const explains = says(EXPLANATIONS, /\S/);
  const hasError = under(ERRORS).some(isError);
  const wrapped = isRecord ? undefined : under(WRAPPERS).find((value): value is JsonObject => isObject(value));
  const results = isGraphQl && isObject(part.data) ? Object.values(part.data) : [];

  if (says(FLAGS, NO)) return { part, inDoubt: isRecord && data.length > 1 && !explains && !hasError };
  if (explains && fields.some(({ name, value }) => value === false && isDeed(name))) return { part, inDoubt: false };
  const succeeded = says(FLAGS, YES) || fields.some(({ name, value }) => value === true && isDeed(name));
  if (hasError && !succeeded) {
    const showsSuccess = created || says(STATUSES, SUCCEEDED) || under(STATUSES).some((status) => isDeed(status));
    // A refusal often adds a word about the record that it was asked for.
    const showsRecord = isRecord && (!isAskedFor || data.length > 1);
    if (showsSuccess && showsRecord) return undefined;
    return { part, inDoubt: showsRecord || says(STATUSES, SUCCEEDED) || leavesOf(results).length > 0 };
  }
  if (succeeded || says(STATUSES, SUCCEEDED)) {
    // Some APIs wrap every answer in a success, their refusals too.
    const inner = wrapped && inObject(wrapped, write);
    return inner && !inner.inDoubt ? { ...inner, inDoubt: true } : undefined;
  }
  if (says(STATUSES, FAILED) && !under(STATUSES).some((status) => isDeed(status, [...toolName.split("_"), ...sent]))) {
    if (explains || !isRecord) return { part, inDoubt: false };
    return isAskedFor ? undefined : { part, inDoubt: true };
  }
  // A `code` beside other data may be a voucher's or a room's.
  const codes = explains || data.length + ids.length === 0 ? CODES : /^status(?:code)?$/;
  if (says(codes, HTTP_ERROR)) return { part, inDoubt: isRecord };
  if (results.length > 0) return inAll(results, { ...write, isGraphQl: false });
  return wrapped && inObject(wrapped, write);
}

function isEnvelopeField(name: string): boolean {
  return [FLAGS, ERRORS, STATUSES, CODES, EXPLANATIONS, WRAPPERS, ABOUT_THE_ANSWER].some((names) => names.test(name));
}

function stemOf(word: string): string {
  return word.slice(0, 4).toLowerCase();
}

function isId(key: string): boolean {
  return /^(?:uu)?id$|[_-]id$/i.test(key) || /[a-z]I[dD]$/.test(key);
}

/** An error whose code is 0 is none, whatever its message says. */
function isError(value: Json): boolean {
  if (isObject(value) && (value.code === 0 || value.code === "0")) return false;
  return leavesOf(value).some((leaf) => !ALL_IS_WELL.test(String(leaf)));
}
