import { MAX_PARAMETERS } from "../../tool/limits.js";
import { isCredential, isCredentialName } from "../credentials.js";
import { Inexpressible } from "../import-error.js";
import type { Input, Shape } from "../inputs.js";
import { isPlaceable, snakeCase, UniqueNames } from "../names.js";
import type { Field } from "./field.js";
import { summarise } from "./prose.js";
import type { Reading } from "./reading.js";
import { defaultOf, shapeOf } from "./shape.js";

const WORTH = { path: 0, body: 0, query: 1, header: 2 };

/**
 * Turns fields into parameters. A query or header parameter is sent under its own name. A slot or a body key can be
 * placed from a parameter of any name, so those give way when a name is used twice.
 */
export function chooseInputs(fields: Field[], reading: Reading): Map<Field, Input> {
  const kept = withinLimit(withoutClashes(fields, reading.notes), reading.notes);
  const inputs = new Map<Field, Input>();
  const names = new UniqueNames();
  for (const { name, location } of kept) if (location === "query" || location === "header") names.claim(name);
  for (const field of kept) {
    const { location } = field;
    const name = location === "query" || location === "header" ? field.name : names.claim(nameFor(field, names));
    inputs.set(field, { name, location, shape: field.shape ?? describe(field, reading) });
  }
  return inputs;
}

function nameFor({ name, location }: Field, names: UniqueNames): string {
  if (!names.has(name) && isPlaceable(name)) return name;
  const plain = snakeCase(name).slice(0, 50);
  return plain && !names.has(plain) && !names.has(name) ? plain : `${location}_${plain || "value"}`;
}

function withoutClashes(fields: Field[], notes: Set<string>): Field[] {
  if (!fields.some(({ name, location }) => location === "header" || name.includes("{{"))) return fields;
  const inQuery = new Map<string, Field>();
  for (const field of fields) if (field.location === "query") inQuery.set(field.name, field);
  const dropped = new Set<Field>();
  for (const field of fields) {
    const twin = field.location === "header" ? inQuery.get(field.name) : undefined;
    const isTemplate = field.location === "body" && field.name.includes("{{");
    const loser = isTemplate ? field : twin && (field.required ? twin : field);
    if (!loser) continue;
    const why = isTemplate ? "reads as a placeholder" : "is both a header and a query parameter";
    if (loser.required) throw new Inexpressible(`It needs ${field.name}, which ${why}.`);
    notes.add(`${field.name} ${why}, so it was left out of the ${loser.location}.`);
    dropped.add(loser);
  }
  return dropped.size > 0 ? fields.filter((field) => !dropped.has(field)) : fields;
}

function withinLimit(fields: Field[], notes: Set<string>): Field[] {
  if (fields.length <= MAX_PARAMETERS) return fields;
  const rank = (field: Field): number => (field.required ? -1 : field.deprecated ? 3 : WORTH[field.location]);
  const rest = new Set(fields.toSorted((a, b) => rank(a) - rank(b)).slice(MAX_PARAMETERS));
  const names = [...rest].map(({ name }) => name);
  if ([...rest].some(({ required }) => required)) {
    throw new Inexpressible(`It needs more than the ${MAX_PARAMETERS} parameters that a tool can take.`);
  }
  const listed = names.length > 100 ? [...names.slice(0, 100), `${names.length - 100} more`] : names;
  notes.add(`A tool takes ${MAX_PARAMETERS} parameters, so these optional ones were left out: ${listed.join(", ")}.`);
  return fields.filter((field) => !rest.has(field));
}

function describe(field: Field, reading: Reading): Shape {
  const shape = shapeOf(field.schema, field.name, reading, field.location === "body");
  let description = summarise(field.description) || shape.description || "";
  if (field.hint) description += ` ${field.hint}`;
  const usual = defaultOf(field.schema, shape);
  const isSecret =
    usual !== undefined &&
    (isCredentialName(field.name, field.location) || isCredential(field.name, String(usual), field.location));
  // A tool sends its defaults, and in an update that would overwrite what the visitor never mentioned.
  if (usual === undefined || isSecret || field.location === "path") {
    if (field.required) shape.required = true;
  } else if (field.required) shape.default = usual;
  else if (!/default/i.test(description)) description += ` Default: ${summarise(String(usual))}.`;

  if (description) shape.description = description.trimStart();
  if (field.commaSeparated) shape.explode = false;
  if (!(field.schema.items || field.schema.properties || field.schema.$ref || Number(shape.enum?.length) > 20))
    field.shape = shape;
  return shape;
}
