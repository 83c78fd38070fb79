import { z } from "zod";
import { label } from "./common.js";

export const PLANS = ["unlimited", "free", "growth", "pro", "business"] as const;
export type Plan = (typeof PLANS)[number];

export const workspaceSettingsSchema = z.strictObject({
  languages: z
    .array(z.string().regex(/^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i, "Write a language tag, like en or de-AT."))
    .min(1)
    .max(50)
    .default(["en"])
    .describe("The first is primary."),
  header_prefix: z
    .string()
    .regex(/^X-[a-z\d]{1,20}(?:-[a-z\d]{1,20})?$/i, "Write a prefix like X-Splice.")
    .default("X-Splice"),
  issuer: label.default("spliceai").describe("The identity token's `iss`."),
  retention_days: z
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .default(null)
    .describe("Conversations are deleted this long after their last message."),
});
export type WorkspaceSettings = z.output<typeof workspaceSettingsSchema>;

export const PLAN_TOOLS: Record<Plan, { global: number; screen: number }> = {
  unlimited: { global: Number.POSITIVE_INFINITY, screen: Number.POSITIVE_INFINITY },
  free: { global: 0, screen: 0 },
  growth: { global: 6, screen: 50 },
  pro: { global: 8, screen: 150 },
  business: { global: 11, screen: 500 },
};
