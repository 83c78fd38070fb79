import { z } from "zod";
import { label } from "./common.js";
import { emailFields } from "./email.js";
import { voiceFields } from "./voice.js";

/** Blank or left out keeps the stored one. */
const secretField = z
  .string()
  .trim()
  .max(4000)
  .regex(/^\P{Cc}*$/u, "Write this on one line, without control characters.")
  .optional()
  .describe("Never returned. Blank or left out keeps the stored one.");

const optionalSecret = secretField
  .nullable()
  .describe("Never returned. Blank or left out keeps the stored one, and null removes it.");

const channelBase = z.strictObject({
  agent: label.optional().describe("Who answers, by name or id. The default agent when left out."),
});

const metaId = z
  .string()
  .trim()
  .regex(/^[\w-]{1,64}$/, "Give the id that Meta shows, which is not a phone number or a user name.");

const metaBase = channelBase.extend({
  app_secret: secretField,
  verify_token: secretField,
  access_token: secretField.refine((token = "") => /^[!-~]*$/.test(token), "A token has no spaces or accents."),
});

function apiUrl(usual: string): z.ZodType<string, string | undefined> {
  return z
    .string()
    .trim()
    .max(2000)
    .refine((url) => !url || (URL.canParse(url) && !/[?#]/.test(url)), `Write an address like ${usual}.`)
    .overwrite((url) => url.replace(/\/$/, "") || usual)
    .default(usual)
    .describe("The Graph API, with its version.");
}

/** The body of `PUT /channels/:kind`. */
export const CHANNEL_SETTINGS = {
  email: channelBase.extend({
    ...emailFields,
    smtp_password: optionalSecret,
    imap_password: optionalSecret,
    oauth_client_secret: optionalSecret,
    oauth_refresh_token: optionalSecret,
    webhook_secret: optionalSecret,
  }),
  whatsapp: metaBase.extend({ phone_number_id: metaId, api_url: apiUrl("https://graph.facebook.com/v25.0") }),
  instagram: metaBase.extend({ account_id: metaId, api_url: apiUrl("https://graph.instagram.com/v26.0") }),
  voice: channelBase.extend({
    ...voiceFields,
    auth_token: secretField,
    api_url: apiUrl("https://api.twilio.com").describe("Twilio's API. Only the connection test calls it."),
  }),
};

export type ChannelKind = keyof typeof CHANNEL_SETTINGS;
export type ChannelSettings<Kind extends ChannelKind = ChannelKind> = z.output<(typeof CHANNEL_SETTINGS)[Kind]>;
export const CHANNEL_KINDS = Object.keys(CHANNEL_SETTINGS) as ChannelKind[];

export const channelSchema = z.object({
  kind: z.enum(CHANNEL_KINDS),
  webhook_url: z.string().describe("For the vendor. It stays the same until the channel is disconnected."),
  agent_id: z.string(),
  settings: z.record(z.string(), z.json()).describe("What was saved, without `agent` and the secrets."),
  secrets: z.array(z.string()).describe("The secret fields that have a value."),
  fault: z.string().nullable().describe("What stops the channel from working, such as an expired token."),
  last_received_at: z.string().nullable(),
  updated_at: z.string(),
});
export type ChannelView = z.output<typeof channelSchema>;

export const channelTestSchema = z.object({
  ok: z.boolean(),
  detail: z.string().describe("The account that was reached, or what is wrong."),
});
export type ChannelTest = z.output<typeof channelTestSchema>;

/** `sent` means that the vendor accepted it. One whose outcome is unknown is never sent again. */
export const SEND_STATUSES = ["queued", "sending", "sent", "failed", "outcome_unknown"] as const;
export type SendStatus = (typeof SEND_STATUSES)[number];

export const sendSchema = z.object({
  id: z.string(),
  message_id: z.string(),
  status: z.enum(SEND_STATUSES),
  error: z.string().nullable().describe("Why it failed, or why it is waiting to be tried again."),
  updated_at: z.string(),
});
export type SendView = z.output<typeof sendSchema>;

export const attachmentSchema = z.object({
  id: z.string(),
  message_id: z.string(),
  name: z.string().describe("The file's name, or what it is, such as `Photo`."),
});
export type AttachmentView = z.output<typeof attachmentSchema>;
