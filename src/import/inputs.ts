import type { JsonSchema } from "../protocol/json-schema.js";
import { isReservedHeader, JSON_TYPE } from "../tool/checks/headers.js";
import type { ToolInput } from "../tool/definition.js";
import { METHODS } from "../tool/limits.js";
import type { Location } from "../tool/parameters.js";
import { Inexpressible } from "./import-error.js";

type Constraint = "pattern" | "minimum" | "maximum" | "minLength" | "maxLength";

/** What an import says about a value. As in a row, a property says for itself whether it is required. */
export interface Shape extends Pick<JsonSchema, "type" | "description" | "enum" | "format" | "default" | Constraint> {
  required?: true;
  anyOf?: JsonSchema[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: true;
  explode?: false;
}

/** A parameter of the tool being built. */
export interface Input {
  name: string;
  location: Location;
  shape: Shape;
}

/** Rows, which are easier to read, unless an input needs more than a row can say. */
export function parametersFor(inputs: Input[]): ToolInput["parameters"] {
  if (inputs.every(({ shape }) => typeof shape.type === "string" && !shape.additionalProperties)) {
    return inputs.map(({ name, location, shape }) => ({ name, location, ...shape })) as ToolInput["parameters"];
  }
  const properties = inputs.map(({ name, location, shape: { required, ...shape } }) => [
    name,
    { "x-in": location, ...shape },
  ]);
  const required = inputs.filter(({ shape }) => shape.required).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

export function checkMethod(method: string): void {
  if (METHODS.some((known) => known === method)) return;
  throw new Inexpressible(`A tool's method is one of ${METHODS.join(", ")}.`);
}

export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";

/** A media type without its parameters. */
export function essenceOf(mediaType: string): string {
  return (mediaType.split(";", 1)[0] ?? "").trim().toLowerCase();
}

export function isJsonType(essence: string): boolean {
  return /[/+]json$/.test(essence);
}

export function canSetHeader(name: string): boolean {
  return /^[A-Za-z\d][\w.-]{0,127}$/.test(name) && !isReservedHeader(name);
}

/** `mediaType` is one of the form types or a JSON type. */
export function declareBodyType(tool: ToolInput, mediaType: string, notes: Set<string>): void {
  const essence = essenceOf(mediaType);
  // A tool's JSON is always UTF-8.
  const type = mediaType.replace(/ ?; ?charset=[^;]*/i, "").trim();
  if (essence === FORM_TYPE) tool.body_format = "form";
  else if (essence === MULTIPART_TYPE) tool.body_format = "multipart";
  else if (!JSON_TYPE.test(type))
    notes.add("The body is sent as application/json, which is not the type that it names.");
  else if (type.toLowerCase() !== "application/json") tool.headers = { ...tool.headers, "Content-Type": type };
}
