import { isInteger, parse } from "lossless-json";
import { isObject, type Json, nestedDeeperThan } from "../../protocol/json.js";
import type { Value } from "../../tool/convert.js";
import type { ToolInput } from "../../tool/definition.js";
import { isCredentialName } from "../credentials.js";
import { Inexpressible } from "../import-error.js";
import { declareBodyType, essenceOf, FORM_TYPE, isJsonType, MULTIPART_TYPE } from "../inputs.js";
import { asFixedText, blankIn, type Draft } from "./draft.js";
import { readPairs, valueOfPair } from "./pairs.js";
import { asJson, isEmpty, shapeOfValues } from "./values.js";

const MAX_DEPTH = 20;
const GRAPHQL = /^\s*(?:(query|mutation)\b[^{]*)?\{\s*[A-Za-z_#]/;

/** Makes parameters of a JSON or form body's keys. */
export function addBody(draft: Draft, tool: ToolInput, written: string, contentType: string): void {
  const essence = essenceOf(contentType);
  const isMultipart = essence === MULTIPART_TYPE;
  const text = isMultipart ? multipartAsForm(written) : written;
  const body = /^\s*[[{]/.test(text) || isJsonType(essence) ? readJson(text) : undefined;
  if (body === undefined && !((essence === FORM_TYPE || isMultipart) && /^&?[^\s=<{[][^=]*=/.test(text))) {
    throw new Inexpressible("A tool's body is JSON or a form with named fields, and this one is neither.");
  }
  const isMislabelled = body !== undefined && essence === FORM_TYPE;
  declareBodyType(tool, isMislabelled ? "application/json" : contentType, draft.notes);
  if (isMislabelled) draft.notes.add("The body is JSON, so the tool labels it as JSON.");

  const value = body ?? Object.fromEntries([...readPairs(text)].map(([name, all]) => [name, valueOfPair(name, all)]));
  if (!isObject(value)) {
    tool.body_template = place(draft, Array.isArray(value) ? "items" : "body", value);
    return;
  }
  const fields = Object.entries(value) as [string, Value][];
  const operation = typeof value.query === "string" ? GRAPHQL.exec(value.query) : null;
  if (operation) {
    // The operation is fixed: a model that could write it could read or change anything.
    tool.body_template = mapValues(fields, (key, inner) =>
      key === "variables" && isObject(inner) ? placeEach(draft, inner) : fixed(draft, key, inner),
    );
    tool.error_paths = ["errors"];
    if (!/\bmutation\b/.test(operation.input)) tool.effect = "read";
    return;
  }
  // A key that has a parameter of its own name needs no template, unless it could override a fixed `key[inner]`.
  const placed = Object.entries(placeEach(draft, value));
  const template = placed.filter(([key, text]) => text !== `{{args.${key}}}`);
  const hasInner = template.some(([key]) => key.includes("["));
  if (template.length > 0) tool.body_template = Object.fromEntries(hasInner ? placed : template);
}

/** The fields of a multipart body, as `-F` or a browser wrote it, in the spelling of a plain form. */
function multipartAsForm(text: string): string {
  const [boundary = ""] = text.trimStart().split(/\r?\n/, 1);
  const fields = new URLSearchParams();
  for (const part of boundary.startsWith("--") ? text.split(boundary).slice(1, -1) : []) {
    const [, headers = "", value = ""] = /^(.{0,2000}?)\r?\n\r?\n(.*?)(?:\r?\n)?$/s.exec(part) ?? [];
    if (/; ?filename\*?=/i.test(headers))
      throw new Inexpressible("The command uploads a file, which a tool cannot do.");
    const [, name] = /; ?name="?([^"\r\n;]+)/i.exec(headers) ?? [];
    if (name) fields.append(name, value);
  }
  return fields.toString();
}

function readJson(text: string): Value | undefined {
  let value: Value;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (nestedDeeperThan(value, MAX_DEPTH)) throw new Inexpressible(`The body is nested over ${MAX_DEPTH} deep.`);
  if (!/\d{16}/.test(text)) return value;
  const parseNumber = (digits: string): number | bigint =>
    isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);
  return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue }) as Value;
}

function mapValues(fields: [string, Value][], change: (key: string, value: Value) => Json): Record<string, Json> {
  return Object.fromEntries(fields.map(([key, value]) => [asFixedText(key), change(key, value)]));
}

function placeEach(draft: Draft, object: object): Record<string, Json> {
  return mapValues(Object.entries(object), (key, inner) => place(draft, key, inner));
}

/** Gives what stands in the template for a value: a parameter, unless it is or holds a credential. */
function place(draft: Draft, key: string, value: Value): Json {
  if (holdsSecret(draft, key, value)) {
    if (typeof value !== "object" || value === null || isCredentialName(key, "body")) return fixed(draft, key, value);
    return Array.isArray(value) ? value.map((element) => place(draft, key, element)) : placeEach(draft, value);
  }
  // An empty argument counts as not given, so only a fixed value can repeat it.
  if (isEmpty(value))
    draft.notes.add("Empty values in the body stay fixed. Give them sample values to get parameters.");
  if (isEmpty(value) || !draft.hasRoomFor(key)) return fixed(draft, key, value);
  const shape = { ...shapeOfValues(key, [value]), required: true } as const;
  const example = typeof value === "string" && blankIn(value) ? undefined : asJson(value);
  return `{{args.${draft.addInput({ name: key, location: "body", shape }, example)}}}`;
}

/** Everything inside `credentials: {…}` is taken to be one. */
function fixed(draft: Draft, key: string, value: Value, withinSecret = false): Json {
  const isSecret = withinSecret || isCredentialName(key, "body");
  if (Array.isArray(value)) return value.map((element) => fixed(draft, key, element, isSecret));
  if (typeof value === "object" && value !== null) {
    return mapValues(Object.entries(value), (name, inner) => fixed(draft, name, inner, isSecret));
  }
  const hidden = !isEmpty(value) && typeof value !== "boolean" && (isSecret || holdsSecret(draft, key, value));
  if (hidden) return draft.addSecret(key, String(value));
  return typeof value === "string" ? asFixedText(value) : asJson(value);
}

function holdsSecret(draft: Draft, key: string, value: Value): boolean {
  if (typeof value !== "object" || value === null) return draft.isSecret(key, String(value), "body");
  if (isCredentialName(key, "body")) return true;
  return Object.entries(value).some(([name, inner]) => holdsSecret(draft, Array.isArray(value) ? key : name, inner));
}
