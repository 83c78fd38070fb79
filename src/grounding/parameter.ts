import { kindOfParameter, type ParameterKind, wordsOfName } from "../extract/parameter-kind.js";
import type { Scope } from "./scope.js";

const PLACE =
  /\b(?:city|town|location|loc|address|street|place|destination|origin|region|area|country|state|province|airport|station)\b/i;
const ADDRESS = /\b(?:addr|address|apartment|suite|street|city|town|country|state|province)\b/;
const PARTY =
  /\b(?:payee|recipient|beneficiary|holder|guest|passenger|customer|contact|company|person|merchant|owner|sender|surname|(?:first|last|full|middle|given|family) ?name)s?\b|^(?:name|to|from)$/;
const MEASURE =
  /\b(?:amount|sum|total|price|cost|fee|credit|refund|discount|balance|limit|budget|quantity|qty|count|cent|point|mile|weight|percent|day|year)s?$|^(?:amount|total)\b/;
/** "The order number" and "ID of the card", but not "The total number of bags" or "The date for this id". */
const DESCRIBES_ID =
  /^(?:(?!(?:for|of|to|by|in|on|with) )\S+ ){0,3}(?:ids?|identifiers?|(?<!^|\b(?:an?|the|page|total|max|maximum|min|minimum|whole|positive) )number(?! of))\b/i;
const SMALL = 1000;

/** The kind that a value is checked as, with the owner's override applied. */
export function kindOf({ name, schema }: Scope): ParameterKind {
  const override = schema["x-grounding"];
  if (override === "exact") return "identifier";
  if (override === "free") return "free";
  const kind = kindOfParameter(name, schema);
  return kind === "number" && DESCRIBES_ID.test(schema.description ?? "") ? "identifier" : kind;
}

/** Whether the parameter's name, as lower-case words, matches a pattern. */
export function isNamed({ name }: Scope, pattern: RegExp): boolean {
  return pattern.test(wordsOfName(name));
}

/** Whether its name or its description does. */
export function isAbout(scope: Scope, pattern: RegExp): boolean {
  return isNamed(scope, pattern) || pattern.test(scope.schema.description?.toLowerCase() ?? "");
}

export function isPlace(scope: Scope): boolean {
  return isAbout(scope, PLACE) || isAddress(scope);
}

/** A person's or company's name, or a part of an address: a value that decides who gets something. */
export function isPartyOrAddress(scope: Scope): boolean {
  return PARTY.test(wordsOfName(scope.path)) || isAddress(scope);
}

function isAddress({ name, path }: Scope): boolean {
  return ADDRESS.test(wordsOfName(path)) || /^line_?\d$/i.test(name);
}

/** Whether the parameter picks a record. Its description may say so when its name does not. */
export function isIdentifier(scope: Scope): boolean {
  // An amount in a path, as in `/credit/{amount}`, is still an amount.
  const schema = isNamed(scope, /^(?:amount|quantity)$/) ? { ...scope.schema, "x-in": undefined } : scope.schema;
  return (
    ["identifier", "email", "phone", "url"].includes(kindOf({ ...scope, schema })) ||
    DESCRIBES_ID.test(schema.description ?? "")
  );
}

export function isAmount(scope: Scope): boolean {
  return isNamed(scope, MEASURE) || isAbout(scope, /\bamount\b/);
}

/** Whether a value counts or measures something. A long whole number that nothing calls an amount may be a record's id. */
export function isQuantity(text: string, scope: Scope): boolean {
  if (!/^-?\d+(?:\.\d+)?$/.test(text) || isIdentifier(scope) || kindOf(scope) === "enum") return false;
  const number = Number(text);
  const looksLikeOne = Math.abs(number) < SMALL || !Number.isInteger(number) || "maximum" in scope.schema;
  return isAmount(scope) || (kindOf(scope) === "number" && looksLikeOne);
}
