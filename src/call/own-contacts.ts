import { findEmails, findPhones, sameEmail, samePhone } from "../extract/contacts.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import type { Visitor } from "../protocol/visitor.js";
import type { Value } from "../tool/convert.js";
import { contactOf, type Parameter, typesOf } from "../tool/parameters.js";
import type { Arguments } from "./arguments.js";
import { Failure, invalidArguments } from "./failure.js";

type Kind = Parameter["contact"];

/** Refuses anybody else's address or number in the arguments, then fills the empty contact parameters. */
export function keepToOwnContacts(parameters: Parameter[], args: Arguments, visitor: Partial<Visitor> = {}): void {
  for (const { name, schema, contact, allowOtherContact } of parameters) {
    const value = args.get(name);
    // Sent empty, it would no longer tell the API whose record is meant.
    if (contact && (value === null || value === ""))
      throw invalidArguments(`${name} cannot be empty. Leave it out, and the visitor's own is sent.`);
    if (allowOtherContact || !namesAnother(value ?? null, schema, contact, visitor)) continue;
    const detail = `${name} holds an email address or phone number that is not this visitor's. If it may, give it allow_other_contact: true.`;
    throw new Failure("other_identity", detail);
  }

  const contacts = parameters.filter(({ contact }) => contact);
  for (const { name, schema, contact } of contacts) {
    const own = contact && visitor[contact];
    if (own && !args.has(name)) args.set(name, typesOf(schema).includes("array") ? [own] : own);
  }
  const empty = contacts.filter(({ name }) => !args.has(name));
  const needed = empty.length === contacts.length ? empty[0] : empty.find(({ required }) => required);
  if (needed) {
    throw new Failure(
      "verification_required",
      `${needed.name} needs the visitor's ${needed.contact}, which they have not proven.`,
    );
  }
}

/** In "+1 415 555 0123 2 pots" nothing marks the end of the number, so it may end after any group of digits. */
function readingsOf(phone: string): string[] {
  return Array.from(phone.matchAll(/\d(?!\d)/g), ({ index }) => phone.slice(0, index + 1)).reverse();
}

function namesAnother(value: Value, schema: JsonSchema, kind: Kind, visitor: Partial<Visitor>): boolean {
  if (value === null || typeof value === "boolean") return false;
  // An empty list would be a filter that filters nothing.
  if (Array.isArray(value) && value.length === 0) return kind !== undefined;
  if (Array.isArray(value)) return value.some((element) => namesAnother(element, schema.items ?? {}, kind, visitor));
  if (typeof value === "object") {
    if (kind) return true;
    return Object.entries(value).some(([key, inner]) => {
      const property = schema.properties?.[key] ?? {};
      return (
        namesAnother(key, {}, undefined, visitor) ||
        (inner !== "" && namesAnother(inner, property, contactOf(key, property), visitor))
      );
    });
  }
  const text = String(value);
  // A contact parameter must be the visitor's own to the letter: `*` or `bob` would search other people's.
  return kind ? !isOwn(kind, text, visitor) : holdsOthersContact(text, visitor);
}

function isOwn(kind: "email" | "phone", text: string, visitor: Partial<Visitor>): boolean {
  const own = visitor[kind];
  return own !== undefined && (kind === "email" ? sameEmail : samePhone)(text, own);
}

/** Whether a text has an email address or a phone number that is not this visitor's. */
export function holdsOthersContact(text: string, visitor: Partial<Visitor>): boolean {
  // An API may read the full-width ＠ of an East Asian keyboard as @.
  return [...new Set([text, text.normalize("NFKC")])].some(
    (spelling) =>
      !findEmails(spelling).every((found) => isOwn("email", found.value, visitor)) ||
      !findPhones(spelling).every((found) => readingsOf(found.text).some((phone) => isOwn("phone", phone, visitor))),
  );
}
