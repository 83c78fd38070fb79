import type { JsonObject } from "../../protocol/json.js";
import type { Outgoing, Sending, SendResult } from "../adapter.js";
import { type Marks, messageText } from "../message-text.js";
import {
  approvalButtons,
  type Button,
  choiceButton,
  LONGEST_TITLE,
  type PartWithButtons,
  withButtons,
} from "../meta/buttons.js";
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
/** Meta gives a list's text 4096 characters, and its resellers still give 1024. */
const LONGEST_WITH_BUTTONS = 1024;
const MOST_BUTTONS = 3;
const LONGEST_ROW_TITLE = 24;
/** Meta refuses a button or a row that has formatting in it. */
const FORMATTING = /[*_~`]/g;

export const sending: Sending<WhatsAppSettings, Recipient, PartWithButtons> = {
  windowMs: WINDOW_MS,
  compose(message): PartWithButtons[] {
    const under = buttonsOf(message);
    const pieces = splitText(messageText(message, MARKS), under.buttons ? LONGEST_WITH_BUTTONS : LONGEST_TEXT);
    return withButtons(pieces, under);
  },
  send(link, recipient, part): Promise<SendResult> {
    const message = { messaging_product: "whatsapp", recipient_type: "individual", ...recipient, ...contentOf(part) };
    return sendMessage(link, link.settings.phone_number_id, message, (answer) =>
      textAt(listAt(answer, "messages")[0], "id"),
    );
  },
};

/** Choices are reply buttons where each fits on one, and otherwise a list. */
function buttonsOf(message: Outgoing): Omit<PartWithButtons, "text"> {
  if (!message.choices) return { buttons: approvalButtons(message) };
  const { labels, prompt } = message.choices;
  const fits = (label: string): boolean => label.length <= LONGEST_TITLE && !label.match(FORMATTING);
  if (labels.length <= MOST_BUTTONS && labels.every(fits))
    return { buttons: labels.map((label) => choiceButton(label)) };
  return { buttons: labels.map(rowOf), list: prompt };
}

function rowOf(label: string): Button {
  const words = label.replace(FORMATTING, " ").trim() || "…";
  const row = choiceButton(label, words, LONGEST_ROW_TITLE);
  return row.title === words ? row : { ...row, description: words };
}

function contentOf({ text, buttons, list }: PartWithButtons): JsonObject {
  // A preview would have Meta fetch whatever address the reply holds.
  if (!buttons) return { type: "text", text: { body: text, preview_url: false } };
  const action: JsonObject = list
    ? { button: list, sections: [{ title: list, rows: buttons }] }
    : { buttons: buttons.map((reply) => ({ type: "reply", reply })) };
  return { type: "interactive", interactive: { type: list ? "list" : "button", body: { text }, action } };
}
