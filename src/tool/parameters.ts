import { contactKind } from "../extract/contacts.js";
import type { JsonSchema, JsonType } from "../protocol/json-schema.js";
import { alwaysHasBody, type ToolDefinition } from "./definition.js";
import {
  namesListing,
  type ParameterChoices,
  type ParameterProperty,
  type ParameterRow,
  type ParameterSource,
} from "./parameter-schema.js";
import { argumentsPlacedBy } from "./templated-fields.js";

export type Location = NonNullable<JsonSchema["x-in"]>;

/** One input of a tool, whichever of the two ways it was written in. */
export interface Parameter {
  name: string;
  /** Where it stands in the definition. */
  path: string;
  location: Location;
  required: boolean;
  schema: JsonSchema;
  explode: boolean;
  /** `body_template` says where it goes. */
  placed: boolean;
  /** Filled by Splicebox, and never shown to a model. */
  filledWith?: "language" | "source" | "value";
  /** Holds the visitor's own address or number. */
  contact?: "email" | "phone";
  allowOtherContact: boolean;
  from?: ParameterSource;
  /** The listing that the visitor can pick it from. */
  choices?: Required<ParameterChoices>;
  /** The expression that fills it. */
  value?: string;
  /** The owner has said that any amount may be named. */
  noLimit: boolean;
}

type Written = Omit<ParameterProperty, "required"> & Pick<ParameterRow, "name" | "location" | "required">;

/** In the order in which they are sent: as declared, then the language. */
export function parametersOf(tool: ToolDefinition, slots: readonly string[]): Parameter[] {
  const placed = argumentsPlacedBy(tool);

  function build(written: Written, path: string, usual: Location, requiredInside?: string[]): Parameter {
    const { name, location, required, explode, grounding, allow_other_contact, from, value, no_limit, ...keywords } =
      written;
    const choices = namesListing(keywords.choices) ? keywords.choices : undefined;
    if (choices) delete keywords.choices;
    const inUrl = slots.includes(name);
    const isLanguage = name === tool.language_param;
    const unsaid = isLanguage ? tool.language_param_location : usual;
    const place = location ?? (inUrl ? "path" : placed.includes(name) ? "body" : unsaid);
    const schema = withRequiredLists({ ...keywords, required: requiredInside, "x-in": place } as JsonSchema);
    if (grounding) schema["x-grounding"] = grounding as JsonSchema["x-grounding"];
    const source = from as ParameterSource | undefined;
    return {
      name,
      path,
      location: place,
      required: inUrl || required === true,
      schema,
      explode: explode !== false,
      placed: placed.includes(name),
      filledWith: isLanguage ? "language" : source?.fill ? "source" : value === undefined ? undefined : "value",
      contact: allow_other_contact || source || value !== undefined ? undefined : contactOf(name, schema),
      allowOtherContact: allow_other_contact === true,
      from: source,
      choices: choices && { tool: choices.tool, path: choices.path ?? "id" },
      value: value === undefined ? undefined : String(value),
      noLimit: no_limit === true,
    };
  }

  const { parameters = [], language_param: language } = tool;
  const declared = Array.isArray(parameters)
    ? parameters.map((row, index) => build({ type: "string", ...row }, `parameters.${index}`, "query"))
    : Object.entries(parameters.properties ?? {}).map(([name, { required, ...property }]) => {
        const needed = required === true || parameters.required?.includes(name);
        const written = { ...property, name, location: property["x-in"], required: needed };
        const inside = Array.isArray(required) ? required : undefined;
        return build(written, `parameters.properties.${name}`, alwaysHasBody(tool) ? "body" : "query", inside);
      });
  if (language === undefined) return declared;
  const own = declared.find(({ name }) => name === language);
  return [
    ...declared.filter((parameter) => parameter !== own),
    own ?? build({ name: language, type: "string" }, "language_param", "query"),
  ];
}

export function typesOf({ type }: JsonSchema): JsonType[] {
  return type === undefined ? [] : Array.isArray(type) ? type : [type];
}

/** A flag named `send_email` or a choice of `phone` is not a contact. */
export function contactOf(name: string, schema: JsonSchema): "email" | "phone" | undefined {
  const value = schema.items ?? schema;
  const types = typesOf(value);
  if (value.enum || types.includes("boolean") || types.includes("object")) return undefined;
  return contactKind(name, value.format ?? schema.format);
}

/** Nested properties may say `required: true` as rows do; JSON Schema wants the names listed on their parent. */
function withRequiredLists({ required, items, properties, ...keywords }: JsonSchema): JsonSchema {
  const entries = Object.entries(properties ?? {});
  const flagged = entries.filter(([, inner]) => (inner.required as unknown) === true).map(([name]) => name);
  const names = [...(Array.isArray(required) ? required : []), ...flagged];
  return {
    ...keywords,
    ...(items && { items: withRequiredLists(items) }),
    ...(properties && {
      properties: Object.fromEntries(entries.map(([name, inner]) => [name, withRequiredLists(inner)])),
    }),
    ...(names.length > 0 && { required: names }),
  };
}
