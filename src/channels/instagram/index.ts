import type { ChannelTest } from "../../api/channels.js";
import type { Adapter, Outgoing, SendResult } from "../adapter.js";
import { messageText, PLAIN } from "../message-text.js";
import {
  approvalButtons,
  type Button,
  choiceButton,
  LONGEST_TITLE,
  type PartWithButtons,
  withButtons,
} from "../meta/buttons.js";
import { textAt } from "../meta/fields.js";
import { callGraph, sendMessage } from "../meta/graph.js";
import { META, type MetaSettings, WINDOW_MS } from "../meta/settings.js";
import { answerWebhook } from "../meta/webhook.js";
import { splitText } from "../split.js";
import { eventsOf } from "./inbound.js";
import { renewToken } from "./renew-token.js";

interface InstagramSettings extends MetaSettings {
  account_id: string;
}

const MOST_BYTES = 1000;

export const instagram: Adapter<InstagramSettings, string, PartWithButtons> = {
  ...META,
  upkeep: renewToken,
  webhook: ({ settings }, request) => answerWebhook(settings, request, (entry) => eventsOf(entry, settings.account_id)),
  download: async ({ transport }, url, maxBytes) => (await transport.download(String(url), { maxBytes })).bytes,
  sending: {
    windowMs: WINDOW_MS,
    compose: (message) =>
      withButtons(splitText(messageText(message, PLAIN), MOST_BYTES, Buffer.byteLength), {
        buttons: quickReplies(message),
      }),
    send(link, id, { text, buttons }): Promise<SendResult> {
      const quick_replies = buttons?.map(({ id: payload, title }) => ({ content_type: "text", title, payload }));
      const message = { text, ...(quick_replies && { quick_replies }) };
      const body = { recipient: { id }, messaging_type: "RESPONSE", message };
      return sendMessage(link, link.settings.account_id, body, (answer) => textAt(answer, "message_id"));
    },
  },
  async test(link): Promise<ChannelTest> {
    const { answer, failure } = await callGraph(link, "me?fields=user_id,username");
    const id = textAt(answer, "user_id");
    if (!id) return { ok: false, detail: failure?.error ?? "That is not the token of an Instagram account." };
    const account = `@${textAt(answer, "username")}`;
    return id === link.settings.account_id
      ? { ok: true, detail: `Connected to ${account}.` }
      : { ok: false, detail: `The token is for ${account}, whose account id is ${id}. Save that id.` };
  },
};

/** Titles that are cut may look alike, so then each has the number that its label has in the text. */
function quickReplies(message: Outgoing): Button[] | undefined {
  if (!message.choices) return approvalButtons(message);
  const { labels } = message.choices;
  const isCut = labels.some(({ length }) => length > LONGEST_TITLE);
  return labels.map((label, index) => choiceButton(label, isCut ? `${index + 1}. ${label}` : label));
}
