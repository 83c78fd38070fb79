import { z } from "zod";
import { label, pageQuery } from "./common.js";
import { webAddress } from "./names.js";

const webhook = z.strictObject({
  url: webAddress,
  events: z.array(label).min(1).max(200).nullable().describe("The events that it wants. null is all of them."),
  enabled: z.boolean(),
});

export const webhookChangesSchema = webhook.partial();
export type WebhookChanges = z.output<typeof webhookChangesSchema>;

export const newWebhookSchema = webhookChangesSchema.extend({ url: webAddress });
export type NewWebhook = z.output<typeof newWebhookSchema>;

export const webhookViewSchema = webhook.extend({
  id: z.string(),
  secret: z.string().optional().describe("The signing secret, only in the reply that makes it."),
  created_at: z.string(),
});
export type WebhookView = z.output<typeof webhookViewSchema>;

const deliveryStatus = z.enum(["pending", "delivered", "failed"]);
export type DeliveryStatus = z.output<typeof deliveryStatus>;

export const deliveryQuery = pageQuery.extend({
  status: deliveryStatus.optional(),
  webhook: label.optional(),
  conversation: label.optional(),
});
export type DeliveryQuery = z.output<typeof deliveryQuery>;

export const deliveryViewSchema = z.object({
  id: z.string().describe("Sent as `webhook-id`."),
  webhook_id: z.string(),
  conversation_id: z.string().nullable(),
  event: z.string(),
  status: deliveryStatus,
  attempts: z.int(),
  next_attempt_at: z.string().nullable(),
  http_status: z.int().nullable(),
  error: z.string().nullable().describe("Why the last attempt failed."),
  created_at: z.string(),
});
export type DeliveryView = z.output<typeof deliveryViewSchema>;

export const deliveryDetailSchema = deliveryViewSchema.extend({
  payload: z.string().describe("The body as it is sent."),
});
export type DeliveryDetail = z.output<typeof deliveryDetailSchema>;
