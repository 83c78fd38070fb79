import { kindOfParameter, wordsOfName } from "../extract/parameter-kind.js";
import type { Effect } from "../protocol/effect.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import type { Value } from "./convert.js";
import type { Parameter } from "./parameters.js";

const ACCOUNT_RECORD =
  "account|appointment|booking|client|customer|invoice|member|order|patient|reservation|subscription|ticket|user";
/** A record that stands by itself, and so is never a mere part of another one in the same request. */
const OWN_RECORD = new RegExp(`\\b(?:${ACCOUNT_RECORD})s?(?: ?(?:[ug]?u?ids?|numbers?|no|ref|reference|code))?$`);
/** Codes that belong to no customer: a place, a catalogue's entry, a page of results. */
const SHARED_CODE =
  /\b(?:zip|zipcode|postcode|barcode|sku|isbn|coupon|cursor)s?$|\b(?:area|brand|branch|category|country|coupon|currency|discount|flight|house|language|locale|location|page|plan|post|postal|product|promo|region|service|slot|state|store|street|variant|zip) (?:id|code|number|no|token)s?$/;
const DESCRIBED_AS_ID = /^(?:\S+ ){0,3}(?:id|identifier|reference|number(?! of))\b/i;
/** One word with three digits or more, which is no date: `7733`, `ORD-7733`, `#W1234567`. */
const ID_VALUE = /^(?!\d{4}-\d\d(?:-\d\d)?$)(?=(?:\P{Nd}*\p{Nd}){3})#?[\p{L}\p{Nd}_-]+$/u;
const MEASURE = /\b(?:amount|budget|cent|count|limit|max|min|offset|page|point|price|quantity|size|total|year)s?\b/;

/** Whether the visitor's value for a parameter picks a record that may be somebody else's. */
export function namesRecord({ name, schema, location, filledWith, contact }: Parameter): boolean {
  return !filledWith && !contact && (location === "path" || holdsRecordId(name, schema));
}

/** Whether it picks a whole order, booking or account, and not a part of one, such as an order's line. */
export function namesWholeRecord({ name }: Parameter): boolean {
  return OWN_RECORD.test(wordsOfName(name));
}

/** Whether it picks a person's account, under which their other records lie. */
export function namesPerson({ name }: Parameter): boolean {
  return /\b(?:account|client|customer|member|patient|user)\b/.test(wordsOfName(name));
}

export function holdsRecordId(name: string, schema: JsonSchema = {}): boolean {
  const { items, properties, description = "" } = schema;
  if (properties) return Object.entries(properties).some(([key, inner]) => holdsRecordId(key, inner));
  if (schema.type === "array" || items) return holdsRecordId(name, { description, ...items });
  const words = wordsOfName(name);
  if (SHARED_CODE.test(words)) return false;
  const kind = kindOfParameter(name, schema);
  if (kind !== "text" && kind !== "number") return kind === "identifier";
  // A bare `order` is an order's number, unless it is the order of a list. `tickets: 2` is a count.
  const counts = kind === "number" && (words.endsWith("s") || /\b(?:per|of)\b/.test(words));
  if (counts || /\b(?:sort|asc|desc)(?:ending|ed|ing)?\b/i.test(`${words} ${description}`)) return false;
  return (
    OWN_RECORD.test(words) || (DESCRIBED_AS_ID.test(description) && !/\b(?:page|house|phone)\b/i.test(description))
  );
}

/** Whether a value, or one inside it, has the look of an id, in a place that is not known to hold something else. */
export function looksLikeRecordId(value: Value, name: string, schema: JsonSchema, effect: Effect): boolean {
  if (Array.isArray(value)) return value.some((item) => looksLikeRecordId(item, name, schema.items ?? {}, effect));
  if (typeof value === "object")
    return Object.entries(value ?? {}).some(([key, inner]) =>
      looksLikeRecordId(inner, key, schema.properties?.[key] ?? {}, effect),
    );
  if (!ID_VALUE.test(String(value).trim())) return false;
  const words = wordsOfName(name);
  const kind = kindOfParameter(name, schema);
  if (SHARED_CODE.test(words) || MEASURE.test(words) || schema.maximum !== undefined) return false;
  // A search finds a record by its id. A message that is sent finds none.
  return kind === "free" ? effect === "read" : kind === "text" || kind === "number" || kind === "identifier";
}
