import { z } from "zod";
import { label } from "./common.js";
import { settingSchema, visitorMessageSchema } from "./messages.js";

export const websiteSchema = z.object({
  script_url: z.string().describe("The `src` of the widget's script tag."),
  email_verification: z.boolean().describe("Off when the server has no mail server to send codes through."),
  has_identity_secret: z.boolean(),
});
export type WebsiteView = z.output<typeof websiteSchema>;

export const identitySecretSchema = z.object({ secret: z.string().describe("Shown this once.") });
export type IdentitySecret = z.output<typeof identitySecretSchema>;

/** In the body, so that no request needs a preflight and no log holds them. */
const credentials = {
  session: z.string().regex(/^[\da-f]{64}$/, "Give 32 random bytes, as hex."),
  token: z.string().max(8000).optional(),
};

export const widgetRequestSchema = settingSchema.extend(credentials);
export type WidgetRequest = z.output<typeof widgetRequestSchema>;

export const widgetStreamSchema = widgetRequestSchema.extend({
  locale: z.string().max(100).optional().describe("The language that the visitor reads, before they have written."),
  seen: z.strictObject({ conversation: label, seq: z.int().min(0) }).optional(),
});
export type WidgetStreamRequest = z.output<typeof widgetStreamSchema>;

export const widgetMessageSchema = visitorMessageSchema.omit({ draws_choices: true }).extend(credentials);

export const proactiveRequestSchema = widgetRequestSchema.extend({ rule: label, visit: label });
export type ProactiveRequest = z.output<typeof proactiveRequestSchema>;

export const dueRulesSchema = z.object({ rules: z.array(z.object({ id: z.string(), delay_seconds: z.int() })) });
export type DueRules = z.output<typeof dueRulesSchema>;

export const proactiveReplySchema = z.object({ message_id: z.string().nullable() });
export type ProactiveReply = z.output<typeof proactiveReplySchema>;
