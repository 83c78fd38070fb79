import type { Adapter } from "../adapter.js";
import type { PartWithButtons } from "../meta/buttons.js";
import { META } from "../meta/settings.js";
import { answerWebhook } from "../meta/webhook.js";
import { testAccount } from "./account.js";
import { eventsOf } from "./inbound.js";
import { downloadMedia } from "./media.js";
import { type Recipient, sending, type WhatsAppSettings } from "./outbound.js";

export const whatsapp: Adapter<WhatsAppSettings, Recipient, PartWithButtons> = {
  ...META,
  sending,
  download: downloadMedia,
  webhook: ({ settings }, request) =>
    answerWebhook(settings, request, (entry) => eventsOf(entry, settings.phone_number_id)),
  test: testAccount,
};
