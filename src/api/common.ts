import { z } from "zod";
import type { JsonObject } from "../protocol/json.js";

/** RFC 9457, with a stable `code` and the fields at fault. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
  issues: z.array(z.object({ path: z.string(), message: z.string() })),
});
export type ProblemDocument = z.output<typeof problemSchema>;

/** One line that both databases can store as it is. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, "Write this on one line, without control characters.");

/** For values that were read as JSON. `z.json()` would walk them again, and slows every schema that holds it. */
export const jsonObject = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject, JsonObject>;

export const pageQuery = z.object({
  cursor: label.optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(500).default(100),
});
export type PageQuery = z.output<typeof pageQuery>;

export const seenQuery = z.object({
  seen: label.optional().describe("The `updated_at` that was read, or a text's `revision`. A later save makes it 409."),
});

export interface Page<Item> {
  data: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> {
  return z.object({ data: z.array(item), next: z.string().nullable() });
}

/** A visitor as a caller with `visitor:assert` states them. */
export const statedVisitorSchema = z.strictObject({
  id: label.optional().describe("The email address or phone number when left out."),
  verified: z.boolean().default(true),
  email: label.optional(),
  phone: label.optional(),
  name: label.optional(),
  claims: jsonObject.optional(),
  identitySource: label
    .optional()
    .describe("Taken so that a whole visitor can be sent. A stated one's is always `api`."),
});
export type StatedVisitor = z.output<typeof statedVisitorSchema>;
