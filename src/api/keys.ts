import { z } from "zod";
import { label } from "./common.js";
import { suspended, visitorAssert } from "./members.js";
import { ROLES } from "./roles.js";

export const newKeySchema = z.strictObject({
  name: label,
  role: z.enum(ROLES).describe("No higher than its maker's."),
  visitor_assert: visitorAssert.default(false),
});
export type NewKey = z.output<typeof newKeySchema>;

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES).describe("What it can do now: a key falls with its maker's role."),
  visitor_assert: visitorAssert,
  hint: z.string().describe("Its last four characters."),
  suspended,
  created_by: z.string(),
  created_at: z.string(),
});
export type ApiKey = z.output<typeof keySchema>;

export const createdKeySchema = keySchema.extend({ key: z.string().describe("Shown only this once.") });
export type CreatedKey = z.output<typeof createdKeySchema>;
