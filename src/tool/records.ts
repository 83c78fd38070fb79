import { kindOfParameter, wordsOfName } from "../extract/parameter-kind.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import type { Parameter } from "./parameters.js";

const ACCOUNT_RECORD =
  "account|appointment|booking|client|customer|invoice|member|order|patient|reservation|subscription|ticket|user";
/** A record that stands by itself, and so is never a mere part of another one in the same request. */
const OWN_RECORD = new RegExp(`\\b(?:${ACCOUNT_RECORD})s?(?: ?(?:[ug]?u?ids?|numbers?|no|ref|reference|code))?$`);
/** Codes that belong to no customer: a place, a catalogue's entry, a page of results. */
const SHARED_CODE =
  /\b(?:zip|zipcode|postcode|barcode|sku|isbn|coupon)s?$|\b(?:area|brand|branch|category|country|coupon|currency|discount|flight|house|language|locale|location|page|plan|post|postal|product|promo|region|service|slot|state|store|street|variant|zip) (?:id|code|number|no|token)s?$/;
const DESCRIBED_AS_ID = /^(?:\S+ ){0,3}(?:id|identifier|reference|number(?! of))\b/i;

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
