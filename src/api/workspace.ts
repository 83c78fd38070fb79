import { z } from "zod";
import { label } from "./common.js";
import { PLANS } from "./plans.js";

/** A language, then a script and a region if need be: all of these are tags that `Intl` accepts. */
const LANGUAGE_TAG = /^[A-Za-z]{2,3}(?:-[A-Za-z]{4})?(?:-(?:[A-Za-z]{2}|\d{3}))?$/;

export const workspaceSettingsSchema = z.strictObject({
  languages: z
    .array(z.string().regex(LANGUAGE_TAG, "Write a language tag, like en or de-AT."))
    .min(1)
    .max(50)
    .describe("The first is primary."),
  header_prefix: z.string().regex(/^[Xx](?:-[A-Za-z\d]{1,20}){1,2}$/, "Write a prefix like X-Splice."),
  issuer: label.describe("The identity token's `iss`."),
  retention_days: z
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .describe("Conversations are deleted this long after their last message."),
  team_approval_hours: z.int().min(1).max(720).describe("A new request for the team lapses after this long."),
});
export type WorkspaceSettings = z.output<typeof workspaceSettingsSchema>;

export const DEFAULT_SETTINGS: WorkspaceSettings = {
  languages: ["en"],
  header_prefix: "X-Splice",
  issuer: "spliceai",
  retention_days: null,
  team_approval_hours: 72,
};

export const workspaceViewSchema = workspaceSettingsSchema.extend({
  id: z.string(),
  name: z.string(),
  plan: z.enum(PLANS).describe("Set by whoever runs the server."),
});
export type WorkspaceView = z.output<typeof workspaceViewSchema>;

export const workspaceChangeSchema = workspaceSettingsSchema.extend({ name: label }).partial();
export type WorkspaceChange = z.output<typeof workspaceChangeSchema>;

export const workspaceNameSchema = z.strictObject({ name: label });
