import type { ChannelTest } from "../../api/channels.js";
import type { Adapter } from "../adapter.js";
import type { PartWithButtons } from "../meta/buttons.js";
import { textAt } from "../meta/fields.js";
import { callGraph } from "../meta/graph.js";
import { META } from "../meta/settings.js";
import { answerWebhook } from "../meta/webhook.js";
import { eventsOf } from "./inbound.js";
import { downloadMedia } from "./media.js";
import { type Recipient, sending, type WhatsAppSettings } from "./outbound.js";

export const whatsapp: Adapter<WhatsAppSettings, Recipient, PartWithButtons> = {
  ...META,
  sending,
  download: downloadMedia,
  webhook: ({ settings }, request) =>
    answerWebhook(settings, request, (entry) => eventsOf(entry, settings.phone_number_id)),
  async test(link): Promise<ChannelTest> {
    const path = `${link.settings.phone_number_id}?fields=display_phone_number,verified_name`;
    const { answer, failure } = await callGraph(link, path);
    const number = textAt(answer, "display_phone_number");
    if (!number) return { ok: false, detail: failure?.error ?? "That is not the id of a WhatsApp phone number." };
    return { ok: true, detail: `Connected to ${textAt(answer, "verified_name") ?? "WhatsApp"}, ${number}.` };
  },
};
