import { z } from "zod";
import { toolSchema } from "../../tool/definition.js";

/** A stored tool. A credential's field is blank, and its path is in `stored_secrets`. */
export const toolViewSchema = toolSchema.extend({
  revision: z.int(),
  updated_at: z.string(),
  updated_by: z.string(),
  stored_secrets: z.array(z.string()),
});
export type ToolView = z.output<typeof toolViewSchema>;
