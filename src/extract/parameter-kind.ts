import type { JsonSchema } from "../protocol/json-schema.js";
import { contactKind } from "./contacts.js";
import { isValidPattern, matchesPattern } from "./pattern.js";

export type ParameterKind =
  | "identifier"
  | "email"
  | "phone"
  | "url"
  | "number"
  | "date"
  | "time"
  | "date-time"
  | "enum"
  | "boolean"
  | "text"
  | "free"
  | "array"
  | "object";

const FORMATS = new Map<string | undefined, ParameterKind>([
  ["date", "date"],
  ["time", "time"],
  ["date-time", "date-time"],
  ["uri", "url"],
  ["url", "url"],
  ["iri", "url"],
  ["uuid", "identifier"],
  ["hostname", "identifier"],
  ["ipv4", "identifier"],
  ["ipv6", "identifier"],
]);

const COUNT = /\b(?:(?:number|num|no) of|^num \w+|count|quantity|qty|amount|page number)\b/;
const IDENTIFIER =
  /\b(?:[ug]?u?id|identifier|number|num|no|nr|(?:post|zip|bar|pin|pass)?code|ref|reference|sku|zip|isbn|iban|vin|pin|otp|token|cursor|serial|password|api key|username|coupon|voucher)s?$/;

/** The last word of a name says what it holds: `email_subject` is a subject, `return_url` an address. */
const NAMES: [RegExp, ParameterKind][] = [
  [/\b(?:url|uri|link|website)s?$/, "url"],
  [IDENTIFIER, "identifier"],
  [/\b(?:date ?time|timestamp|at)$/, "date-time"],
  [/\b(?:dates?|day|dob|birthday|birthdate|deadline|check ?(?:in|out))$|^date\b/, "date"],
  [/\btime$/, "time"],
  [
    /\b(?:q|query|queries|search|term|keyword|text|message|msg|body|content|summary|description|subject|comment|note|reason|question|prompt|feedback|detail|instruction|request|issue|problem|memo|remark|thought|explanation|justification)s?(?: string)?$/,
    "free",
  ],
  // Other languages, and some APIs, put it first: `id_cliente`, `sku_value`.
  [/^(?:id|sku|ref)\b/, "identifier"],
];

const PROSE = /\b(?:summary|summari[sz]\w*|search (?:query|terms?|phrase)|free[- ]?(?:form|text)|own words)\b/i;

/** `orderID`, `order-id` and `filter[order_id]` all end in `order id`. */
export function wordsOfName(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}]+/gu, " ")
    .trim();
}

/** What a parameter holds, from its schema and name. `text` is short text, such as a city; `free` may be reworded. */
export function kindOfParameter(name: string, schema: JsonSchema): ParameterKind {
  const type = [schema.type].flat().find((one) => one !== "null");
  if (type === "array" || type === "object") return type;
  if (schema.enum || schema.const !== undefined) return "enum";
  if (type === "boolean") return "boolean";
  const words = wordsOfName(name);
  const inPath = schema["x-in"] === "path";
  const counts = COUNT.test(words) && !/\b(?:id|code)$/.test(words);
  if (type === "integer" || type === "number")
    return inPath || (!counts && IDENTIFIER.test(words)) ? "identifier" : "number";
  const head = words.replace(/(?<=.) (?:of|for|to|from) .*| (?:to|from)$/, "");
  const named = NAMES.find(([pattern]) => pattern.test(words)) ?? NAMES.find(([pattern]) => pattern.test(head));
  const kind =
    FORMATS.get(schema.format) ??
    (takesOnlyTimes(schema) ? "time" : undefined) ??
    contactKind(name, schema.format) ??
    (counts ? "number" : named?.[1]) ??
    (PROSE.test(schema.description?.slice(0, 40) ?? "") ? "free" : "text");
  return inPath && (kind === "text" || kind === "free" || kind === "number") ? "identifier" : kind;
}

/** A pattern such as `^\d{2}:\d{2}$` says more than a name such as `run_at`. */
function takesOnlyTimes({ pattern }: JsonSchema): boolean {
  if (!pattern?.includes(":") || !isValidPattern(pattern)) return false;
  return (
    matchesPattern(pattern, "14:30") && !["1430", "2030-01-01T14:30"].some((other) => matchesPattern(pattern, other))
  );
}
