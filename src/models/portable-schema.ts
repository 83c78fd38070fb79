import { isObject } from "../protocol/json.js";
import type { JsonSchema, JsonType, ParametersSchema } from "../protocol/json-schema.js";
import { parseJson } from "../protocol/parse-json.js";
import { isGiven } from "../tool/convert.js";
import { aliasesFor, renameKeys } from "./parameter-aliases.js";

/** A tool's parameters in the part of JSON Schema that every provider takes. */
export interface PortableSchema {
  schema: JsonSchema;
  /** From a parameter's name to the one that the model sees, and back. Both are empty for most tools. */
  aliases: Map<string, string>;
  originals: Map<string, string>;
}

/**
 * These reach the model as words in the description. As keywords, one provider refuses them (Gemini, most formats),
 * another drops them (Ollama), and a third compiles them into a grammar and fails on some (llama.cpp, patterns).
 * The toolbox still enforces the whole schema on whatever comes back.
 */
const SPELLED_OUT = [
  "format",
  "pattern",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "default",
];

const schemasIn = (list: unknown): JsonSchema[] => (Array.isArray(list) ? list.filter(isObject) : []);
const choicesOf = (schema: JsonSchema): JsonSchema[] => schemasIn(schema.anyOf ?? schema.oneOf);

function namesIn(schema: JsonSchema): string[] {
  const properties = schema.properties ?? {};
  const inner = schemasIn([
    ...Object.values(properties),
    schema.items,
    ...choicesOf(schema),
    ...schemasIn(schema.allOf),
  ]);
  return [...Object.keys(properties), ...inner.flatMap(namesIn)];
}

function withoutAllOf({ allOf, ...own }: JsonSchema): JsonSchema {
  if (!allOf) return own;
  const parts = [...schemasIn(allOf).map(withoutAllOf), own];
  const merged: JsonSchema = Object.assign({}, ...parts);
  if (merged.properties) merged.properties = Object.assign({}, ...parts.map((part) => part.properties));
  return { ...merged, required: [...new Set(parts.flatMap((part) => part.required ?? []))] };
}

function typesOf(schema: JsonSchema): JsonType[] {
  if (schema.type) return [schema.type].flat().filter((type) => type !== "null");
  if (schema.properties) return ["object"];
  return schema.items ? ["array"] : [];
}

function describe({ description }: JsonSchema, notes: string[]): string | undefined {
  return [description, notes.length > 0 && `(${notes.join("; ")})`].filter(Boolean).join(" ") || undefined;
}

function convert(input: unknown, aliases: Map<string, string>, needsTypes: boolean): JsonSchema {
  const source = isObject(input) ? withoutAllOf(input) : {};
  const inner = (schema: unknown): JsonSchema => convert(schema, aliases, needsTypes);
  const types = typesOf(source);
  // A write can clear a field with null, and not every provider takes "null" as a type.
  const nullable = isGiven(null, source, "write") ? ["can be null"] : [];
  const choices =
    types.length > 1
      ? types.map((type) => ({ ...source, type, description: undefined }))
      : choicesOf(source).filter(({ type }) => type !== "null");
  if (choices.length > 0 && (types.length !== 1 || (types[0] === "object" && !source.properties)))
    return { description: describe(source, nullable), anyOf: choices.map(inner) };

  const members = source.enum ?? (source.const === undefined ? undefined : [source.const as string]);
  const words = members?.length && members.every((member) => typeof member === "string" && member !== "");
  const type = types[0] ?? (needsTypes || words ? "string" : undefined);
  const listed = words && type === "string";
  const notes = SPELLED_OUT.filter((key) => source[key] !== undefined).map(
    (key) => `${key}: ${typeof source[key] === "string" ? source[key] : JSON.stringify(source[key])}`,
  );
  if (members && !listed) notes.unshift(`one of: ${JSON.stringify(members)}`);
  const description = describe(source, [...notes, ...nullable]);

  const schema: JsonSchema = { type, description, enum: listed ? members : undefined };
  if (type === "array") schema.items = inner(source.items);
  if (type === "object") {
    const properties = source.properties ?? {};
    const aliased = (name: string): string => aliases.get(name) ?? name;
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([name, value]) => [aliased(name), inner(value)]),
    );
    schema.required = (source.required ?? []).filter((name) => Object.hasOwn(properties, name)).map(aliased);
  }
  return schema;
}

const converted = { open: new WeakMap<object, PortableSchema>(), typed: new WeakMap<object, PortableSchema>() };

/** `needsTypes` calls a value of no stated type a string. A schema is converted once. */
export function portableSchema(parameters: ParametersSchema, needsTypes = false): PortableSchema {
  const cache = needsTypes ? converted.typed : converted.open;
  let portable = cache.get(parameters);
  if (!portable) {
    const aliases = aliasesFor(namesIn(parameters));
    const originals = new Map([...aliases].map(([name, alias]) => [alias, name]));
    portable = { schema: convert(parameters, aliases, needsTypes), aliases, originals };
    cache.set(parameters, portable);
  }
  return portable;
}

/** A model's arguments under the tool's own names. Text that is not JSON stays as it is, for the caller to refuse. */
export function restoreNames(text: string, { originals }: PortableSchema): string {
  const value = parseJson(text);
  return value === undefined ? text : JSON.stringify(renameKeys(value, originals));
}
