import type { JsonObject } from "../../protocol/json.js";
import type { Sending, SendResult } from "../adapter.js";
import { type Marks, messageText } from "../message-text.js";
import { type PartWithButtons, withButtons } from "../meta/buttons.js";
import { listAt, textAt } from "../meta/fields.js";
import { sendMessage } from "../meta/graph.js";
import { type MetaSettings, WINDOW_MS } from "../meta/settings.js";
import { splitText } from "../split.js";

export interface WhatsAppSettings extends MetaSettings {
  phone_number_id: string;
}

/** A user id in `to` is accepted and never delivered. */
export type Recipient = { to: string } | { recipient: string };

const MARKS: Marks = { strong: "*", em: "_", del: "~", code: "`", pre: "```" };
const LONGEST_TEXT = 4096;
const LONGEST_WITH_BUTTONS = 1024;

export const sending: Sending<WhatsAppSettings, Recipient, PartWithButtons> = {
  windowMs: WINDOW_MS,
  compose(message): PartWithButtons[] {
    const pieces = splitText(messageText(message, MARKS), message.approval ? LONGEST_WITH_BUTTONS : LONGEST_TEXT);
    return withButtons(pieces, message.approval);
  },
  send(link, recipient, part): Promise<SendResult> {
    const message = { messaging_product: "whatsapp", recipient_type: "individual", ...recipient, ...contentOf(part) };
    return sendMessage(link, link.settings.phone_number_id, message, (answer) =>
      textAt(listAt(answer, "messages")[0], "id"),
    );
  },
};

function contentOf({ text, buttons }: PartWithButtons): JsonObject {
  // A preview would have Meta fetch whatever address the reply holds.
  if (!buttons) return { type: "text", text: { body: text, preview_url: false } };
  const action = { buttons: buttons.map((reply) => ({ type: "reply", reply })) };
  return { type: "interactive", interactive: { type: "button", body: { text }, action } };
}
