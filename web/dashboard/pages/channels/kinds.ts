import { Camera, type LucideIcon, Mail, MessageCircle, Phone } from "lucide-react";
import type { ComponentType } from "react";
import type { ChannelKind } from "../../../../src/api/channels.js";
import { EmailFields } from "./email-fields.js";
import { InstagramFields, WhatsAppFields } from "./meta-fields.js";
import { VoiceFields } from "./voice-fields.js";

export interface Kind {
  title: string;
  icon: LucideIcon;
  summary: string;
  /** Who counts as a verified visitor there. */
  verified: string;
  /** What to do with the webhook URL. */
  webhook: string;
  /** The secret that the other side needs beside that URL. */
  shared?: { field: string; label: string };
  /** `stored` names the secrets that have a value. */
  Fields: ComponentType<{ stored: string[] }>;
}

const VERIFY_TOKEN = { field: "verify_token", label: "Verify token to give Meta" };

export const KINDS: Record<ChannelKind, Kind> = {
  email: {
    title: "Email",
    icon: Mail,
    summary: "Answer the mail to your support address.",
    verified: "A sender counts as verified when their mail passes DMARC.",
    webhook:
      "Not needed with IMAP. Otherwise, have each raw message posted here, with the webhook secret as a bearer token.",
    shared: { field: "webhook_secret", label: "Secret to give your mail service" },
    Fields: EmailFields,
  },
  whatsapp: {
    title: "WhatsApp",
    icon: MessageCircle,
    summary: "Answer a business number, through Meta's Cloud API.",
    verified: "A sender's phone number counts as verified when Meta gives it.",
    webhook:
      "In your Meta app, enter it as the callback URL with your verify token, and subscribe to messages. Then test the connection.",
    shared: VERIFY_TOKEN,
    Fields: WhatsAppFields,
  },
  instagram: {
    title: "Instagram",
    icon: Camera,
    summary: "Answer a professional account's direct messages.",
    verified: "A sender counts as verified only after an email code.",
    webhook:
      "In your Meta app, enter it as the callback URL with your verify token, and subscribe to messages and messaging_postbacks.",
    shared: VERIFY_TOKEN,
    Fields: InstagramFields,
  },
  voice: {
    title: "Voice",
    icon: Phone,
    summary: "Answer phone calls, through Twilio.",
    verified: "A caller's number alone does not verify them, but an email code does.",
    webhook: "In Twilio, open your number and enter it under “A call comes in”, with HTTP POST.",
    Fields: VoiceFields,
  },
};
