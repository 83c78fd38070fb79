import type { Json } from "../../protocol/json.js";
import { CONTROL_CHARACTER } from "../../tool/checks/headers.js";
import { isCredential, isCredentialName } from "../credentials.js";
import { Inexpressible } from "../import-error.js";
import { canSetHeader } from "../inputs.js";
import { secretName, secretPlaceholder } from "../names.js";
import { listOf, textOf } from "./document.js";
import type { Field } from "./field.js";
import type { Path } from "./path.js";
import type { Security } from "./security.js";

/** What a tool sends by itself, and the fields that are left for the conversation to fill. */
export interface FixedValues {
  header: Map<string, Json>;
  query: Map<string, Json>;
  open: Field[];
}

/** Credentials and values with only one choice are never asked of a visitor. */
export function fixValues(
  fields: Field[],
  { query }: Path,
  { auth, keys }: Security,
  hostname: string,
  notes: Set<string>,
): FixedValues {
  const fixed: FixedValues = { header: new Map(), query: new Map(), open: [] };
  const taken = new Set<string>();
  const placeOf = (location: string, name: string): string =>
    location === "header" ? `header ${name.toLowerCase()}` : `${location} ${name}`;
  const secret = (name: string): string => secretPlaceholder(secretName(hostname, name));
  const fix = (location: "header" | "query", name: string, value: string): void => {
    fixed[location].set(name, value);
    taken.add(placeOf(location, name));
  };

  if (auth) taken.add(auth.type === "api_key" ? placeOf(auth.in ?? "header", auth.name) : "header authorization");
  for (const key of keys) fix(key.in ?? "header", key.name, key.value);
  const candidates = [...fields];
  for (const [name, value] of query) {
    if (taken.has(placeOf("query", name))) continue;
    if (/[{}]/.test(name + value))
      candidates.push({ name, location: "query", required: true, schema: { type: "string" } });
    else fix("query", name, isCredential(name, value, "query") ? secret(name) : value);
  }

  let hasCredential = auth !== undefined || fields.some((field) => field.required && isCredentialField(field));
  for (const field of candidates) {
    const { name, location, required } = field;
    if (location === "path" || location === "body") {
      fixed.open.push(field);
      continue;
    }
    if (taken.has(placeOf(location, name))) continue;
    const only = required ? onlyValue(field) : undefined;
    if (location === "header" && (!canSetHeader(name) || /^user-agent$/i.test(name))) {
      if (!/^(?:content-(?:type|length)|idempotency-key|user-agent|host|accept-encoding)$/i.test(name)) {
        notes.add(`A tool cannot set the header "${name.slice(0, 200)}", so it was left out.`);
      }
    } else if (name === "" || name.length > 128 || name === "__proto__") {
      if (required) throw new Inexpressible("It needs a parameter whose name a tool cannot use.");
      notes.add("A parameter whose name a tool cannot use was left out.");
    } else if (isCredentialField(field)) {
      // Many documents have no security scheme, and list their key as an optional parameter instead.
      const needed = required || !(hasCredential || /sig/i.test(name));
      hasCredential ||= needed;
      if (needed) fix(location, name, secret(name));
      else notes.add(`The optional credential ${name} was left out.`);
    } else if (only !== undefined) fix(location, name, only);
    else if (location !== "header" || !/^accept$/i.test(name)) {
      taken.add(placeOf(location, name));
      fixed.open.push(field);
    } else if (required && /^[\w/.+=; -]+$/.test(textOf(field.schema.default))) {
      fix(location, name, textOf(field.schema.default));
    }
  }
  const fixedNames = [...fixed.query.keys(), auth?.type === "api_key" ? auth.name : ""];
  // A parameter `a` could override a fixed `a[b]`.
  for (const key of fixedNames.filter((name) => name.includes("[")).slice(0, 200)) {
    const parents = fixed.open.filter(({ name, location }) => location === "query" && key.startsWith(`${name}[`));
    for (const { name } of parents) notes.add(`${name} was left out, since ${key} is fixed.`);
    fixed.open = fixed.open.filter((field) => !parents.includes(field));
  }
  return fixed;
}

function isCredentialField({ name, location, schema }: Field): boolean {
  return (
    (location === "query" || location === "header") &&
    (schema.type !== "boolean" || /^authorization$/i.test(name)) &&
    isCredentialName(name, location)
  );
}

function onlyValue({ name, location, schema }: Field): string | undefined {
  const members = schema.const === undefined ? listOf(schema.enum) : [schema.const];
  const value = members.length === 1 && schema.type !== "array" ? textOf(members[0]) : "";
  const isPlain = /^[^{}]{1,200}$/.test(value) && !CONTROL_CHARACTER.test(value);
  return isPlain && !isCredential(name, value, location) ? value : undefined;
}
