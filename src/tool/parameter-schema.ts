import { z } from "zod";
import { isValidPattern } from "../extract/pattern.js";
import { MAX_PARAMETERS } from "./limits.js";
import { expression } from "./policy-schema.js";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"] as const;
const TOO_MANY = `A tool takes at most ${MAX_PARAMETERS} parameters. Fix some as query_params or in body_template, or split the tool.`;

const location = z.enum(["query", "body", "path", "header"]);
const grounding = z.enum(["exact", "free", "off"]).describe("Overrides how a value is traced to the conversation.");
const name = z.string().min(1).max(128);
const from = z
  .strictObject({
    tool: z.string().min(1).describe("A read tool that lists what is the visitor's."),
    path: z.string().min(1).describe("Where the allowed values are in that tool's data."),
    fill: z.boolean().optional().describe("Use the single value found, and hide the parameter from the model."),
  })
  .describe("Accept only a value that another tool returns for this visitor.");
const choices = z
  .strictObject(
    {
      tool: z.string().min(1).describe("A read tool whose result is a list."),
      path: z.string().min(1).optional().describe("The field of each record that holds the value. id by default."),
    },
    {
      error: ({ code }) => (code === "invalid_type" ? "Write { tool: NAME }. For fixed values, use enum." : undefined),
    },
  )
  .describe("Let the visitor pick the value from another tool's records. It checks no ownership.");

const constraints = {
  description: z.string().optional(),
  enum: z.array(z.unknown()).min(1).optional(),
  format: z.string().optional(),
  pattern: z
    .string()
    .refine(isValidPattern, "This is not a valid regular expression. Check its brackets and escapes.")
    .optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  minLength: z.int().min(0).optional(),
  maxLength: z.int().min(0).optional(),
  default: z.unknown().optional(),
};

const behaviour = {
  explode: z.boolean().optional().describe("false sends a list as a,b."),
  grounding: grounding.optional(),
  allow_other_contact: z.boolean().optional().describe("May hold somebody else's email address or phone number."),
  from: from.optional(),
  value: expression.optional().describe("An expression that fills the parameter. No model sees or passes it."),
  no_limit: z.boolean().optional().describe("true says that the visitor may name any amount here."),
};

const schemaType = z.enum([...TYPES, "null"]);
const subschema = z.looseObject({
  ...constraints,
  type: z.union([z.array(schemaType), schemaType], `Use one of: ${TYPES.join(", ")}.`).optional(),
  required: z.union([z.boolean(), z.array(z.string())], "Write true, or a list of property names.").optional(),
  get items(): z.ZodOptional<z.ZodType> {
    return subschema.optional();
  },
  get properties(): z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodType>> {
    return z.record(z.string(), subschema).optional();
  },
});

const row = z.strictObject({
  name,
  type: z.enum(TYPES).optional().describe("string when left out."),
  required: z.boolean().optional(),
  location: location.optional().describe("query, unless the URL or body_template uses the name."),
  ...constraints,
  items: subschema.optional(),
  properties: z.record(z.string(), subschema).optional(),
  ...behaviour,
  choices: choices.optional(),
});

const property = subschema.extend({
  "x-in": location.optional(),
  "x-grounding": grounding.optional(),
  ...behaviour,
  // JSON Schema lets a property hold any key, so a `choices` of another shape is the owner's own note.
  choices: z.union([choices, z.unknown()]).optional(),
});

const asJsonSchema = z.strictObject({
  type: z.literal("object").optional(),
  properties: z
    .record(name, property)
    .refine((all) => Object.keys(all).length <= MAX_PARAMETERS, TOO_MANY)
    .optional(),
  required: z.array(z.string()).optional(),
  additionalProperties: z.unknown().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  $schema: z.string().optional(),
});

export const parametersSchema = z.union(
  [z.array(row).max(MAX_PARAMETERS, TOO_MANY), asJsonSchema],
  "Write a list of parameters, or a JSON Schema object.",
);

export type ParameterRow = z.output<typeof row>;
export type ParameterProperty = z.output<typeof property>;
export type ParameterSource = z.output<typeof from>;
export type ParameterChoices = z.output<typeof choices>;

export function namesListing(written: unknown): written is ParameterChoices {
  return written !== undefined && choices.safeParse(written).success;
}
