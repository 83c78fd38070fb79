import { Inexpressible } from "../import-error.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import type { Field } from "./field.js";
import { typesOf } from "./flatten.js";
import type { Reading } from "./reading.js";
import { writableProperties } from "./shape.js";

const TEXT = { type: "string" };
const SEPARATORS = new Map([
  ["spaceDelimited", "spaces"],
  ["ssv", "spaces"],
  ["pipeDelimited", "|"],
  ["pipes", "|"],
  ["tsv", "tabs"],
]);

/** An operation's own parameters, and those of its path that it does not replace. */
export function declaredParameters(item: Node, operation: Node, { references }: Reading): Node[] {
  const [inherited, own] = [listOf(item.parameters), listOf(operation.parameters)];
  references.spend(inherited.length + own.length);
  const all = inherited.concat(own).map((entry) => references.follow(entry));
  if (new Set(all.map(({ name }) => name)).size === all.length) return all;
  const placeOf = (parameter: Node): string => `${textOf(parameter.in)} ${textOf(parameter.name).slice(0, 200)}`;
  return [...new Map(all.map((parameter) => [placeOf(parameter), parameter])).values()];
}

/** The fields in the path, query and headers, and Swagger 2.0's form fields. */
export function parameterFields(parameters: Node[], reading: Reading): Field[] {
  const fields: Field[] = [];
  for (const parameter of parameters) {
    const location = parameter.in === "formData" ? "body" : parameter.in;
    const known = reading.shared.get(parameter);
    if (known) fields.push(known);
    if (known || parameter.in === "body") continue;
    if (location === "path" || location === "query" || location === "header" || location === "body") {
      addFields(fields, parameter, location, reading);
      continue;
    }
    const what = `the ${location === "cookie" ? "cookie" : "parameter"} "${textOf(parameter.name).slice(0, 200)}"`;
    if (parameter.required === true) throw new Inexpressible(`It needs ${what}, which a tool cannot send.`);
    reading.notes.add(`A tool cannot send ${what}, so it was left out.`);
  }
  return fields;
}

function addFields(fields: Field[], parameter: Node, location: Field["location"], reading: Reading): void {
  // Swagger 2.0 writes a parameter's schema on the parameter itself.
  const isSwagger = parameter.schema === undefined && parameter.content === undefined;
  const schema = reading.flatten(isSwagger ? parameter : parameter.schema);
  const field: Field = {
    name: textOf(parameter.name),
    location,
    required: parameter.required === true || location === "path",
    schema,
    description: parameter.description,
    deprecated: parameter.deprecated === true,
  };
  const types = typesOf(schema);
  const style = textOf(parameter.style ?? parameter.collectionFormat);
  const explodes = parameter.explode === undefined ? style === "" || style === "form" : parameter.explode === true;
  const isPair = location === "query" || location === "body";
  const asText = (hint?: string): number => fields.push({ ...field, schema: TEXT, hint });

  if (location === "path" && (style === "matrix" || style === "label")) {
    throw new Inexpressible(`A tool cannot write a path parameter in the ${style} style.`);
  }
  if (parameter.content !== undefined) asText(`Written as ${Object.keys(nodeOf(parameter.content))[0] ?? "text"}.`);
  else if (types.length === 0) fields.push({ ...field, schema: { ...schema, type: "string" } });
  else if (types.includes("array") && SEPARATORS.has(style) && (isSwagger || !explodes)) {
    asText(`Values separated by ${SEPARATORS.get(style)}.`);
  } else if (!types.includes("object")) {
    field.commaSeparated = isPair && types.includes("array") && (isSwagger ? style !== "multi" : !explodes);
    reading.shared.set(parameter, field);
    fields.push(field);
  } else if (!isPair || (style !== "deepObject" && !explodes))
    asText(types.length > 1 ? undefined : "Written as key,value.");
  else if (style === "deepObject" || types.length > 1) fields.push(field);
  else if (schema.properties) fields.push(...propertyFields(schema, location, field.required, reading));
  else {
    reading.notes.add(`${field.name} is sent as ${field.name}[key]=value, since the document does not list its keys.`);
    fields.push(field);
  }
}

/** One field for each property that a client may send. */
export function propertyFields(schema: Node, location: Field["location"], needed: boolean, reading: Reading): Field[] {
  const required = new Set(needed ? listOf(schema.required) : []);
  const properties = writableProperties(schema, reading.flatten);
  reading.references.spend(properties.length + required.size);
  return properties.map(([name, inner]) => ({
    name,
    location,
    required: required.has(name),
    schema: inner,
    deprecated: inner.deprecated === true,
  }));
}
