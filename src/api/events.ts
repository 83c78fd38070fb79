import { z } from "zod";
import type { JsonSchema } from "../protocol/json-schema.js";
import { TOOL_NAME } from "../tool/limits.js";
import { parametersSchema } from "../tool/parameter-schema.js";

/** An event's parameters are written as a tool's are. */
function asJsonSchema(written: z.output<typeof parametersSchema>): JsonSchema {
  if (!Array.isArray(written)) return written as JsonSchema;
  const properties = written.map(({ name, required: _, ...keywords }) => [name, { type: "string", ...keywords }]);
  const required = written.filter((row) => row.required).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

/** The same in a project folder and on a server. */
export const eventSchema = z.strictObject({
  name: z.string().regex(TOOL_NAME, "Use lower-case letters, digits and underscores, like show_plants."),
  description: z.string().trim().min(1).max(2000),
  parameters: parametersSchema.transform(asJsonSchema).optional(),
  to: z.enum(["page", "webhook", "both"]).default("page"),
});
export type WorkspaceEvent = z.output<typeof eventSchema>;

export const eventViewSchema = eventSchema.extend({
  parameters: z.custom<JsonSchema>().optional().describe("A JSON Schema object."),
  tools: z.array(z.string()).describe("The tools that emit this event."),
  updated_at: z.string(),
});
export type EventView = z.output<typeof eventViewSchema>;
