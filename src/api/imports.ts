import { z } from "zod";
import { type ToolInput, toolSchema } from "../tool/definition.js";
import { secretValuesSchema } from "./secrets.js";
import { draftSchema, toolViewSchema } from "./tools.js";

const tool = toolSchema as unknown as z.ZodType<ToolInput>;
const notes = z.array(z.string()).describe("What could not be carried over.");
const problem = z.string().optional().describe("Why there is no tool.");
const { access_required } = toolViewSchema.shape;
const unbounded = z
  .array(z.object({ path: z.string(), message: z.string() }))
  .describe("The parameters that hold an amount of money. A save must give each a bound.");

export const templateSchema = z.object({
  name: z.string(),
  tools: z.array(z.object({ name: z.string(), description: z.string() })),
  variables: z.array(z.object({ name: z.string(), hint: z.string(), example: z.string(), secret: z.boolean() })),
});
export type TemplateView = z.output<typeof templateSchema>;

export const templateValuesSchema = z.strictObject({
  variables: z.record(z.string(), z.string().trim().max(2000)).describe("A value for each that is not a secret."),
});

export const templateDraftsSchema = z.object({
  tools: z.array(tool),
  access: z.array(toolViewSchema.shape.access).describe("Who can use each, in the same order."),
});
export type TemplateDrafts = z.output<typeof templateDraftsSchema>;

export const curlSchema = z.strictObject({ command: z.string() });

export const curlImportSchema = z.object({
  tool: tool.optional(),
  access_required,
  unbounded,
  problem,
  example: z.record(z.string(), z.unknown()).describe("The arguments that repeat the request."),
  secrets: z.record(z.string(), z.string()).describe("The credentials in the pasted command. Nothing is stored yet."),
  notes,
});
export type CurlImportView = z.output<typeof curlImportSchema>;

export const openApiQuery = z.object({
  base_url: z.string().max(2000).optional().describe("Replaces the document's servers."),
});

export const openApiImportSchema = z.object({
  operations: z.array(
    z.object({
      method: z.string(),
      path: z.string(),
      tool: tool.optional(),
      access_required,
      unbounded,
      problem,
      notes,
    }),
  ),
  notes,
});
export type OpenApiImportView = z.output<typeof openApiImportSchema>;

export const toolSetSchema = z.strictObject({
  tools: z.array(draftSchema).max(2000),
  secrets: secretValuesSchema.default({}).describe("Stored for the hosts of the tools that use them."),
  replace: z.boolean().default(false).describe("Save over tools and secrets of the same name, instead of a 409."),
  remove: z.array(z.string()).max(2000).default([]).describe("Tools to delete in the same step."),
  leaving_screens: z
    .array(z.string())
    .max(2000)
    .default([])
    .describe("Screens that you delete next, whose rules then keep no tool from `remove`."),
  dry_run: z.boolean().default(false).describe("Check everything and say what would change, but save nothing."),
});
export type ToolSet = z.output<typeof toolSetSchema>;

const difference = z.object({
  kind: z.enum(["tool", "secret", "screen", "event", "knowledge", "agent", "settings"]),
  name: z.string(),
  action: z.enum(["add", "change", "remove"]),
  fields: z.array(z.string()).describe("The fields that differ."),
});
export type Difference = z.output<typeof difference>;

export const savedSetSchema = z.object({ tools: z.array(toolViewSchema), differences: z.array(difference) });
export type SavedSet = z.output<typeof savedSetSchema>;
