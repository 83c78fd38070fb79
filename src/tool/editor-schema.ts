import { z } from "zod";
import { toolSchema } from "./definition.js";

/** A tool file as JSON Schema: one tool, or a list of them. Rules across fields are beyond it. */
export function editorSchema(): object {
  const tool = toolSchema.extend({ $schema: z.string().optional() }).meta({ id: "tool" });
  const file = z.union([tool, z.array(tool)]).meta({ title: "Splicebox tool" });
  return z.toJSONSchema(file, { io: "input", target: "draft-7" });
}
